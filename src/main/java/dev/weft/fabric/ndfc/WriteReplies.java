package dev.weft.fabric.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceHttp.Reply;
import dev.weft.device.DeviceJson;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a write's reply turned down. A 200 can hold failures, and a 500 can hold successes. */
final class WriteReplies {

    private static final Pattern BUSY =
            Pattern.compile("try after some time|already in progress|Fabric Re-sync", Pattern.CASE_INSENSITIVE);
    private static final Pattern DUPLICATE = Pattern.compile("already\\s+exists");

    private static final Pattern SWITCH = Pattern.compile("\\(([^()]+)\\)$");

    private WriteReplies() {}

    /** A bulk create or delete, which lists its failures by name. */
    static List<Rejection> ofBulk(Reply reply, List<String> names) {
        JsonNode failures = DeviceJson.parse(reply.body()).path("failureList");
        if (failures.isEmpty()) {
            return ofWhole(reply);
        }
        List<Rejection> rejections = new ArrayList<>();
        for (JsonNode failure : failures) {
            String name = NdfcJson.text(failure, "name");
            String message = NdfcJson.text(failure, "message");
            if (!names.contains(name)) {
                throw new Batch.TurnedDown(isBusy(message), message);
            }
            // A repeat of a create whose reply was lost. The read-back decides whether it is the object wanted.
            if (!(DUPLICATE.matcher(message).find() && message.contains(name))) {
                rejections.add(new Rejection(name, isBusy(message), message));
            }
        }
        return rejections;
    }

    /** An attach or detach, which answers for each switch under a key like {@code name--SERIAL(leaf1)}. */
    static List<Rejection> ofAttachments(Reply reply, List<String> names) {
        ofWhole(reply);
        JsonNode bySwitch = DeviceJson.parse(reply.body());
        if (!bySwitch.isObject()) {
            throw new Batch.TurnedDown(true, "NDFC answered an attachment with: " + reply.body());
        }
        List<Rejection> rejections = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : bySwitch.properties()) {
            String result = entry.getValue().asText();
            if (!result.startsWith("SUCCESS")) {
                int split = entry.getKey().lastIndexOf("--");
                String reason = "on " + entry.getKey().substring(split < 0 ? 0 : split + 2) + ": " + result;
                String key = entry.getKey().substring(0, Math.max(split, 0));
                // NDFC spells the name's underscores as hyphens here.
                String name = names.stream()
                        .filter(sent -> sent.replace('_', '-').equals(key.replace('_', '-')))
                        .findFirst()
                        .orElseThrow(() -> new Batch.TurnedDown(isBusy(result), reason));
                Matcher leaf = SWITCH.matcher(entry.getKey());
                rejections.add(new Rejection(name, leaf.find() ? leaf.group(1) : "", isBusy(result), reason));
            }
        }
        return rejections;
    }

    /** A change to interfaces, which can report an error inside a 200 or a 207. */
    static void ofReport(Reply reply) {
        for (JsonNode item : DeviceJson.parse(reply.body())) {
            if (NdfcJson.text(item, "reportItemType").equals("ERROR")) {
                String message = NdfcJson.text(item, "message");
                throw new Batch.TurnedDown(isBusy(message), message);
            }
        }
        ofWhole(reply);
    }

    /** A call that succeeds or fails as one. */
    static List<Rejection> ofWhole(Reply reply) {
        String reason = "NDFC answered " + reply.status() + ": " + messageOf(reply);
        if (!reply.body().contains("SUCCESS") && reply.body().contains("already in progress")) {
            throw new DeviceUnavailable(reason);
        }
        if (reply.isSuccess()) {
            return List.of();
        }
        throw switch (reply.status()) {
            case 400, 409, 422 -> new Batch.TurnedDown(isBusy(reason), reason);
            // One bad object can cause a 500, and so can a sick controller: split, and try again later.
            case 500 -> new Batch.TurnedDown(true, reason);
            default -> new DeviceUnavailable(reason);
        };
    }

    private static String messageOf(Reply reply) {
        String message = NdfcJson.text(DeviceJson.parse(reply.body()), "message");
        return message.isEmpty() ? reply.body() : message;
    }

    private static boolean isBusy(String message) {
        return BUSY.matcher(message).find();
    }
}
