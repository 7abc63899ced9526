package dev.weft.driver.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.LabData;
import dev.weft.testing.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One of the controller replies that Cisco's Ansible collection keeps for its own tests. */
record Recording(String file, String key, int status, JsonNode body) {
    /** The call that a reply answers. Few recordings name their call, so the first kind whose shape matches is used. */
    enum Kind {
        ERROR(it -> it.status() >= 400),
        VERSION(it -> it.body().has("version")),
        ACCESS_MODE(it -> it.body().has("readonly")),
        VPC_PAIR(it -> it.body().has("vpc_pair_sn")),
        VRFS(it -> it.first().has("vrfTemplateConfig")),
        NETWORKS(it -> it.first().has("networkTemplateConfig")),
        VRF_ATTACHMENTS(it -> it.first().has("lanAttachList") && it.first().has("vrfName")),
        NETWORK_ATTACHMENTS(it -> it.first().has("lanAttachList")),
        DETAILS(it -> it.first().has("switchDetailsList")),
        INVENTORY(it -> it.first().has("logicalName")
                || (it.file().contains("SwitchDetails") && !it.body().isEmpty())),
        INTERFACE_DETAILS(it -> it.first().has("complianceStatus")),
        INTERFACES(it -> it.first().has("policy")),
        POOL(it -> it.first().has("allocatedFlag")),
        ATTACHED(it ->
                it.body().propertyStream().anyMatch(field -> field.getKey().matches(".*(--|-\\[).*"))),
        EMPTY_LIST(it -> it.body().isArray() && it.body().isEmpty()),
        /** A hand-written reply with a flat list of switches. No real call for attachments returns that shape. */
        MISSHAPEN(it -> it.key().equals("mock_msd_dhcp_child_net_attach_object")),
        /** Answers a call that the driver never makes: discovery, credentials, multi-site, and proposals of IDs. */
        OF_ANOTHER_CALL(it -> it.file().equals("dcnm_inventory.json")
                || it.key().matches(".*(fabric_associations|fabric_details|vlan_get|vrf_id_response|net_del_ready)")),
        ACKNOWLEDGED(it -> !it.body().isArray());

        private final Predicate<Recording> fits;

        Kind(Predicate<Recording> fits) {
            this.fits = fits;
        }
    }

    private static final List<Recording> ALL = load();

    static Stream<Recording> all() {
        return ALL.stream();
    }

    static Stream<Recording> of(Kind kind) {
        return all().filter(recording -> recording.kind() == kind);
    }

    static Recording named(String file, String key) {
        return all().filter(it -> it.file().equals(file) && it.key().equals(key))
                .findFirst()
                .orElseThrow();
    }

    static JsonNode file(String name) {
        try {
            return Reply.parse(Files.readString(LabData.path("ndfc/" + name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Recording> load() {
        List<Recording> all = new ArrayList<>();
        try (Stream<Path> files = Files.list(LabData.path("ndfc"))) {
            files.map(path -> path.getFileName().toString())
                    .filter(name -> name.endsWith(".json"))
                    .sorted()
                    .forEach(name -> file(name).forEachEntry((key, entry) -> {
                        if (entry.has("DATA")) {
                            all.add(new Recording(
                                    name, key, entry.path("RETURN_CODE").asInt(200), entry.get("DATA")));
                        }
                    }));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    Kind kind() {
        return Stream.of(Kind.values())
                .filter(kind -> kind.fits.test(this))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No test replays " + this));
    }

    /** Returns the elements if the body is a list, and otherwise the body itself. */
    List<JsonNode> entries() {
        return body.isArray() ? body.valueStream().toList() : List.of(body);
    }

    JsonNode first() {
        return body.isArray() ? body.path(0) : body;
    }

    String text() {
        return body.isTextual() ? body.asText() : body.toString();
    }

    @Override
    public String toString() {
        return file + ": " + key;
    }
}
