package dev.weft.driver.ndfc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceHttp.Reply;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the rejections in NDFC's reply to a write. A 200 can contain failures, and a 500 can contain successes. */
final class WriteReplies {

    private static final Pattern BUSY =
            Pattern.compile("try after some time|already in progress|Fabric Re-sync", Pattern.CASE_INSENSITIVE);
    private static final Pattern DUPLICATE = Pattern.compile("already\\s+exists");

    private static final Pattern NOTHING_TO_PUSH = Pattern.compile("No Commands to execute.*|In-Sync", Pattern.DOTALL);

    /** A switch is named as in "-[SERIAL/leaf1]", or by older releases as in "--SERIAL(leaf1)". */
    private static final Pattern ATTACHMENT = Pattern.compile("(.+?)(?:-(\\[.*\\])|--([^()]+\\(.*\\)))");

    private static final Pattern SWITCH = Pattern.compile("[/(]([^/()\\[\\]]+)[\\])]");
    private static final Pattern PEERS_PART = Pattern.compile("(?i)Peer \\w+ Res?ponse\\W*");

    private WriteReplies() {}

    /** Reads the reply to a bulk create or delete, which lists its failures by name. */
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
                throw new Batch.RejectedCall(isBusy(message), message);
            }
            if (!isRepeatedCreate(message, name)) {
                rejections.add(new Rejection(name, isBusy(message), message));
            }
        }
        return rejections;
    }

    /** Reads the reply to the creation of one object. */
    static List<Rejection> ofCreate(Reply reply, String name) {
        return isRepeatedCreate(messageOf(reply), name) ? List.of() : ofWhole(reply);
    }

    /**
     * A duplicate means that the reply to an earlier create was lost. The read-back checks that the object is the
     * desired one.
     */
    private static boolean isRepeatedCreate(String message, String name) {
        return DUPLICATE.matcher(message).find() && message.contains(name);
    }

    /** Reads the reply to an attach or detach, which has a result for each switch or vPC pair. */
    static List<Rejection> ofAttachments(Reply reply, List<String> names) {
        ofWhole(reply);
        JsonNode bySwitch = DeviceJson.parse(reply.body());
        if (!bySwitch.isObject()) {
            throw new Batch.RejectedCall(true, "NDFC answered an attachment with: " + reply.body());
        }
        List<Rejection> rejections = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : bySwitch.properties()) {
            String result = entry.getValue().asText();
            if (PEERS_PART.splitAsStream(result).allMatch(WriteReplies::isAttachmentDone)) {
                continue;
            }
            Matcher key = ATTACHMENT.matcher(entry.getKey());
            if (!key.matches()) {
                throw new Batch.RejectedCall(isBusy(result), "on " + entry.getKey() + ": " + result);
            }
            String switches = requireNonNullElse(key.group(2), key.group(3));
            String reason = "on " + switches + ": " + result;
            // Older releases spell the name's underscores as hyphens here.
            String name = Stream.concat(
                            names.stream().filter(key.group(1)::equals),
                            names.stream().filter(sent -> sent.replace('_', '-').equals(key.group(1))))
                    .findFirst()
                    .orElseThrow(() -> new Batch.RejectedCall(isBusy(result), reason));
            List<String> leaves = SWITCH.matcher(switches)
                    .results()
                    .map(leaf -> leaf.group(1))
                    .toList();
            (leaves.isEmpty() ? List.of("") : leaves)
                    .forEach(leaf -> rejections.add(new Rejection(name, leaf, isBusy(result), reason)));
        }
        return rejections;
    }

    private static boolean isAttachmentDone(String result) {
        return result.contains("already in detached state")
                || (result.startsWith("SUCCESS")
                        && !result.toLowerCase(Locale.ROOT).contains("fail"));
    }

    /**
     * Reads the reply to an interface change, which can report an error inside a 200 or a 207. NDFC also reports an
     * interface with nothing to deploy as an error, with an error status, and that is ignored.
     */
    static void ofReport(Reply reply) {
        List<JsonNode> items = DeviceJson.parse(reply.body()).valueStream().toList();
        List<JsonNode> news = items.stream()
                .filter(item -> !NOTHING_TO_PUSH
                        .matcher(NdfcJson.text(item, "message").strip())
                        .matches())
                .toList();
        for (JsonNode item : news) {
            if (NdfcJson.text(item, "reportItemType").equals("ERROR")) {
                String message = NdfcJson.text(item, "message");
                throw new Batch.RejectedCall(isBusy(message), message);
            }
        }
        if (items.isEmpty() || !news.isEmpty()) {
            ofWhole(reply);
        }
    }

    /** Reads the reply to a call that succeeds or fails as a whole. */
    static List<Rejection> ofWhole(Reply reply) {
        String reason = "NDFC answered " + reply.status() + ": " + messageOf(reply);
        if (!reply.body().contains("SUCCESS") && reply.body().contains("already in progress")) {
            throw new DeviceUnavailable(reason);
        }
        if (reply.isSuccess()) {
            return List.of();
        }
        throw switch (reply.status()) {
            case 400, 409, 422 -> new Batch.RejectedCall(isBusy(reason), reason);
            // A 500 can come from one bad object or from an unhealthy controller, so the batch is split and retried
            // later.
            case 500 -> new Batch.RejectedCall(true, reason);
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
