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

    /** @param membership the default partition's, which has no members of its own to list */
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

    /** Null hides it, as UFM does before 6.19. */
    void setDefaultMembership(@Nullable String membership) {
        journal.put(DEFAULT, new Entry(DEFAULT, true, defaultQos(), Map.of(), membership));
    }

    /** Adding takes a GUID out of no other partition. */
    void add(JsonNode body, boolean replace) {
        String pkey = spelled(body.path("pkey").asText());
        String membership = body.path("membership").asText("full");
        if (pkey.equals(DEFAULT) || body.path("guids").isEmpty() || !membership.matches("full|limited")) {
            throw new IllegalArgumentException("Invalid pkey, guids or membership");
        }
        Optional<Entry> old = get(pkey);
        Map<String, Member> members =
                new TreeMap<>(old.filter(entry -> !replace).map(Entry::members).orElse(Map.of()));
        for (JsonNode guid : body.path("guids")) {
            if (!guid.asText().matches("\\p{XDigit}{16}")) {
                throw new IllegalArgumentException("Invalid GUID " + guid);
            }
            members.put(
                    guid.asText().toLowerCase(Locale.ROOT),
                    new Member(membership, body.path("index0").asBoolean()));
        }
        journal.put(
                pkey,
                new Entry(
                        pkey,
                        body.path("ip_over_ib").asBoolean(true),
                        old.map(Entry::qos).orElseGet(Pkeys::defaultQos),
                        members,
                        null));
    }

    /** The last member takes the partition along, with its QoS. */
    void remove(Entry entry, List<String> guids) {
        Map<String, Member> members = new TreeMap<>(entry.members());
        guids.forEach(members::remove);
        journal.put(entry.pkey(), members.isEmpty() ? null : entry.with(members));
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

    /** As OpenSM reads them: one GUID a line, since it drops every partition on meeting a long one. */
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
