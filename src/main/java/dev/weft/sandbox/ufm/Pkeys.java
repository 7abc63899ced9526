package dev.weft.sandbox.ufm;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** UFM's partitions. */
final class Pkeys implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String DEFAULT = "0x7fff";

    record Member(String membership, boolean index0) {}

    /**
     * @param membership set only for the default partition, which lists no members and has one membership for all ports
     */
    record Entry(
            String pkey,
            boolean ipOverIb,
            JsonNode qos,
            Map<String, Member> members,
            @Nullable String membership) {
        Entry with(Map<String, Member> next) {
            return new Entry(pkey, ipOverIb, qos, next, membership);
        }
    }

    private final Journal<Entry> journal;

    Pkeys(Path file) throws IOException {
        journal = new Journal<>(file, Entry.class);
        if (journal.get(DEFAULT).isEmpty()) {
            setDefaultMembership("limited");
        }
    }

    static String spelled(String pkey) {
        if (!pkey.matches("0x[0-7]?\\p{XDigit}{1,3}") || Integer.decode(pkey) == 0) {
            throw new IllegalArgumentException("Invalid PKey " + pkey);
        }
        return "0x" + Integer.toHexString(Integer.decode(pkey));
    }

    private static JsonNode defaultQos() {
        return JSON.createObjectNode()
                .put("mtu_limit", 2)
                .put("service_level", 0)
                .put("rate_limit", 2.5);
    }

    Stream<Entry> all() {
        return journal.under("");
    }

    Optional<Entry> get(String pkey) {
        return journal.get(spelled(pkey));
    }

    /** A null hides the membership, as UFM does before 6.19. */
    void setDefaultMembership(@Nullable String membership) {
        journal.put(DEFAULT, new Entry(DEFAULT, true, defaultQos(), Map.of(), membership));
    }

    /**
     * POST adds GUIDs to a partition, without removing them from any other. NVIDIA's own client reports that UFM makes
     * every new member a full one, whatever the body asks for.
     */
    void post(JsonNode body) {
        String pkey = writable(body);
        Map<String, Member> members = new TreeMap<>(membersOf(pkey));
        body.path("guids")
                .forEach(guid -> members.put(
                        guid(guid), new Member("full", body.path("index0").asBoolean())));
        store(pkey, body.path("ip_over_ib").asBoolean(true), members);
    }

    /**
     * PUT replaces all members. The body has one index0 flag, and the simulator assumes the worst case, in which all
     * members get it.
     */
    void put(JsonNode body) {
        String pkey = writable(body);
        JsonNode memberships = body.path("memberships");
        if (!memberships.isMissingNode()
                && memberships.size() != body.path("guids").size()) {
            throw new IllegalArgumentException("memberships must be as long as guids");
        }
        Map<String, Member> members = new TreeMap<>();
        for (int i = 0; i < body.path("guids").size(); i++) {
            String membership =
                    memberships.path(i).asText(body.path("membership").asText("full"));
            if (!membership.matches("full|limited")) {
                throw new IllegalArgumentException("Invalid membership " + membership);
            }
            members.put(
                    guid(body.path("guids").get(i)),
                    new Member(membership, body.path("index0").asBoolean()));
        }
        store(pkey, body.path("ip_over_ib").asBoolean(true), members);
    }

    /** Adds one member as a person does in UFM's web interface. */
    void addMember(String pkey, String guid, Member member) {
        Map<String, Member> members = new TreeMap<>(membersOf(pkey));
        members.put(guid.toLowerCase(Locale.ROOT), member);
        store(spelled(pkey), get(pkey).map(Entry::ipOverIb).orElse(true), members);
    }

    private static String writable(JsonNode body) {
        String pkey = spelled(body.path("pkey").asText());
        if (pkey.equals(DEFAULT) || body.path("guids").isEmpty()) {
            throw new IllegalArgumentException("Invalid pkey or guids");
        }
        return pkey;
    }

    private static String guid(JsonNode guid) {
        if (!guid.asText().matches("\\p{XDigit}{16}")) {
            throw new IllegalArgumentException("Invalid GUID " + guid);
        }
        return guid.asText().toLowerCase(Locale.ROOT);
    }

    private Map<String, Member> membersOf(String pkey) {
        return get(pkey).map(Entry::members).orElse(Map.of());
    }

    private void store(String pkey, boolean ipOverIb, Map<String, Member> members) {
        journal.put(
                pkey,
                new Entry(
                        pkey,
                        ipOverIb,
                        get(pkey).map(Entry::qos).orElseGet(Pkeys::defaultQos),
                        members,
                        get(pkey).map(Entry::membership).orElse(null)));
    }

    /** Removing the last member also deletes the partition and its QoS. */
    void remove(Entry entry, List<String> guids) {
        Map<String, Member> members = new TreeMap<>(entry.members());
        guids.forEach(members::remove);
        journal.put(entry.pkey(), members.isEmpty() && !entry.pkey().equals(DEFAULT) ? null : entry.with(members));
    }

    void setQos(ObjectNode body) {
        Entry entry = get(body.path("pkey").asText()).orElseThrow(() -> new IllegalArgumentException("No such PKey"));
        if (!body.path("mtu_limit").asText().matches("[24]")
                || !body.path("service_level").asText().matches("[0-9]|1[0-5]")) {
            throw new IllegalArgumentException("Invalid mtu_limit or service_level");
        }
        journal.put(
                entry.pkey(),
                new Entry(
                        entry.pkey(),
                        entry.ipOverIb(),
                        body.retain("mtu_limit", "service_level", "rate_limit"),
                        entry.members(),
                        null));
    }

    static ObjectNode view(Entry entry, boolean guids, boolean qos) {
        ObjectNode view = JSON.createObjectNode()
                .put("partition", entry.pkey().equals(DEFAULT) ? "management" : "api_pkey_" + entry.pkey())
                .put("ip_over_ib", entry.ipOverIb());
        if (guids) {
            ArrayNode list = view.putArray("guids");
            entry.members()
                    .forEach((guid, member) -> list.addObject()
                            .put("guid", guid)
                            .put("index0", member.index0())
                            .put("membership", member.membership()));
            Optional.ofNullable(entry.membership()).ifPresent(membership -> view.put("membership", membership));
        }
        return qos ? view.set("qos_conf", entry.qos()) : view;
    }

    /**
     * Renders the partitions for OpenSM, with one GUID on each line, because OpenSM drops all partitions if a line is
     * too long.
     */
    String partitionsConf() {
        return all().map(entry -> entry.pkey().equals(DEFAULT)
                        ? "Default=0x7fff : ALL=" + requireNonNullElse(entry.membership(), "limited")
                                + ", SELF=full ;\n"
                        : entry.members().entrySet().stream()
                                .map(member -> "  0x" + member.getKey() + "="
                                        + member.getValue().membership())
                                .collect(joining(
                                        ",\n",
                                        "p" + entry.pkey() + "=" + entry.pkey()
                                                + (entry.members().values().stream()
                                                                .anyMatch(Member::index0)
                                                        ? ", indx0"
                                                        : "")
                                                + " :\n",
                                        " ;\n")))
                .collect(joining());
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
