package dev.weft.fabric.ndfc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceJson;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Observed.Rollout;
import dev.weft.fabric.SwitchName;
import dev.weft.net.VlanId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Reads where VRFs or networks are attached, and how far each attachment has been deployed. */
final class Attachments {

    private static final Pattern PORT = Pattern.compile("[^,\\s()]+(?=[,)]|$)");

    /**
     * @param row the entry of the attachments list
     * @param details the entry of the per-switch list, which alone has the extension and free-form configuration
     */
    record Attachment(String name, JsonNode row, JsonNode details, Set<String> ports) {
        Attachment(String name, JsonNode row, JsonNode details) {
            this(name, row, details, portsOf(row));
        }

        SwitchName leaf() {
            return new SwitchName(NdfcJson.present(row, "switchName"));
        }

        /** A detached entry may have lost its VLAN before the switch has. */
        VlanId vlanOr(VlanId ofObject) {
            return NdfcJson.text(row, "vlanId").matches("[1-9][0-9]*")
                    ? new VlanId(NdfcJson.number(row, "vlanId"))
                    : ofObject;
        }

        /** From "Ethernet1/5,Ethernet1/6" or "leaf1(Ethernet1/5) tor1(Ethernet1/1)". */
        private static Set<String> portsOf(JsonNode row) {
            return PORT.matcher(NdfcJson.text(row, "portNames").strip())
                    .results()
                    .map(MatchResult::group)
                    .collect(toSet());
        }

        String state() {
            return NdfcJson.present(row, "lanAttachState");
        }

        boolean isAttached() {
            return Attachments.isAttached(row);
        }

        Observed observed(FabricObject placement) {
            return new Observed(placement, rollout(), state());
        }

        Rollout rollout() {
            return switch (state()) {
                case "DEPLOYED", "IN-SYNC" -> isAttached() ? Rollout.SETTLED : Rollout.STAGED;
                case "PENDING", "NA" -> Rollout.STAGED;
                case "IN PROGRESS" -> Rollout.DEPLOYING;
                default -> Rollout.FAILED;
            };
        }
    }

    private final NdfcClient client;

    Attachments(NdfcClient client) {
        this.client = client;
    }

    List<Attachment> of(Resource resource, Collection<String> names) {
        return chunks(resource, names)
                .filter(present -> !present.isEmpty())
                .flatMap(present -> withDetails(resource, present).stream())
                .toList();
    }

    /** Without the details, at half the calls. */
    List<Attachment> briefly(Resource resource, Collection<String> names) {
        return chunks(resource, names)
                .flatMap(present -> present.entrySet().stream())
                .flatMap(rows ->
                        rows.getValue().stream().map(row -> new Attachment(rows.getKey(), row, DeviceJson.object())))
                .toList();
    }

    private Stream<Map<String, List<JsonNode>>> chunks(Resource resource, Collection<String> names) {
        return Batch.chunks(names.stream().sorted().toList(), Resource.NAMES_IN_A_URL).stream()
                .map(chunk -> read(resource, chunk));
    }

    private Map<String, List<JsonNode>> read(Resource resource, List<String> names) {
        Map<String, List<JsonNode>> rows = byName(resource, url(resource, "/attachments", names), "lanAttachList");
        Map<String, List<JsonNode>> present = new TreeMap<>();
        for (String name : names) {
            List<JsonNode> all = rows.get(name);
            if (all == null) {
                throw NdfcJson.malformed("the attachments of " + name + " are missing");
            }
            List<JsonNode> onSwitches =
                    all.stream().filter(Attachments::isPresent).toList();
            if (!onSwitches.isEmpty()) {
                present.put(name, onSwitches);
            }
        }
        return present;
    }

    /** Unconfirmed for networks: the route is documented, and its reply is taken to be shaped like that for VRFs. */
    private List<Attachment> withDetails(Resource resource, Map<String, List<JsonNode>> present) {
        String serials = present.values().stream()
                .flatMap(List::stream)
                .map(row -> NdfcJson.present(row, "switchSerialNo"))
                .distinct()
                .sorted()
                .collect(joining(","));
        Map<String, List<JsonNode>> details = byName(
                resource,
                url(resource, "/switches", present.keySet()).addQueryParameter("serial-numbers", serials),
                "switchDetailsList");
        List<Attachment> attachments = new ArrayList<>();
        present.forEach((name, rows) -> rows.forEach(row -> {
            String serial = NdfcJson.present(row, "switchSerialNo");
            JsonNode own = details.getOrDefault(name, List.of()).stream()
                    .filter(entry -> NdfcJson.text(entry, "serialNumber").equals(serial))
                    .findFirst()
                    .orElseThrow(() -> NdfcJson.malformed("the details of " + name + " on " + serial + " are missing"));
            attachments.add(new Attachment(name, row, own));
        }));
        return attachments;
    }

    private HttpUrl.Builder url(Resource resource, String path, Collection<String> names) {
        return client.topDown(resource.path() + path)
                .addQueryParameter(resource.namesParameter(), String.join(",", names));
    }

    private Map<String, List<JsonNode>> byName(Resource resource, HttpUrl.Builder url, String listField) {
        Map<String, List<JsonNode>> lists = new HashMap<>();
        for (JsonNode entry : NdfcJson.list(client.get(url), "the reply with " + listField)) {
            lists.put(NdfcJson.present(entry, resource.nameField()), NdfcJson.list(entry.path(listField), listField));
        }
        return lists;
    }

    /** Every switch is listed. Only NA on a detached one means that nothing is there. */
    private static boolean isPresent(JsonNode row) {
        return !NdfcJson.present(row, "lanAttachState").equals("NA") || isAttached(row);
    }

    private static boolean isAttached(JsonNode row) {
        return row.path("isLanAttached").asBoolean();
    }
}
