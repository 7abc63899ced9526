package dev.weft.fabric.nvue;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceHttp;
import dev.weft.device.DeviceHttp.Reply;
import dev.weft.device.DeviceJson;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import dev.weft.device.Polling;
import dev.weft.fabric.Jack;
import dev.weft.fabric.Survey;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.Vital;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** The REST API of one switch. */
final class NvueSwitch {
    static final DeviceJson JSON = new DeviceJson("NVUE");
    private static final Pattern FAILED =
            Pattern.compile("invalid|(ays|confirm|apply)_fail|(verify|ready|apply)_error|failed|error");
    private static final Pattern AT_REST = Pattern.compile(
            "pending|detached|inactive|applied(_and_saved)?|auto_save|save|(auto_)?saving|saved|" + FAILED);
    private static final Pattern UNJUDGED = Pattern.compile("pending|apply|checking|checked|verifying");

    private final SwitchName name;
    private final DeviceHttp http;
    private final String authorization;

    NvueSwitch(SwitchName name, DeviceHttp http, String authorization) {
        this.name = name;
        this.http = http;
        this.authorization = authorization;
    }

    SwitchName name() {
        return name;
    }

    /** Anybody's revision that is being applied or waits at a prompt. An unknown state counts as running. */
    Optional<String> busyWith() {
        return object("revision", "")
                .propertyStream()
                .filter(revision -> !AT_REST.matcher(
                                revision.getValue().path("state").asText("inactive"))
                        .matches())
                .map(revision -> "applying revision " + revision.getKey() + " ("
                        + revision.getValue().path("state").asText() + ")")
                .findFirst();
    }

    SwitchConfig read() {
        Dialect dialect = Dialect.of(object("system", ""));
        ObjectNode tree = object("", "rev=applied&filled=false&expand=true");
        if (!tree.path("interface").isObject()) {
            throw JSON.malformed("the configuration has no interfaces");
        }
        return new SwitchConfig(name, dialect, tree);
    }

    /** The ports, and the underlay's sessions. */
    List<Vital> vitals() {
        try {
            object("system", "");
        } catch (DeviceUnavailable fault) {
            return List.of(new Vital(Vital.Kind.SWITCH, name, "", false, "unreadable: " + fault.getMessage()));
        }
        return Stream.of(
                        Stream.of(new Vital(Vital.Kind.SWITCH, name, "", true, "readable")),
                        object("interface", "include=/*/link/oper-status")
                                .propertyStream()
                                .flatMap(link -> Vital.of(
                                        Vital.Kind.LINK,
                                        name,
                                        link.getKey(),
                                        link.getValue().at("/link/oper-status").asText(),
                                        "up",
                                        "down")),
                        sessions())
                .flatMap(some -> some)
                .toList();
    }

    /** Unconfirmed: that older releases call a session's state {@code state}. */
    Stream<Vital> sessions() {
        return objectIfAny("vrf/default/router/bgp/neighbor", "rev=operational")
                .propertyStream()
                .flatMap(peer -> Vital.of(
                        Vital.Kind.BGP,
                        name,
                        peer.getKey(),
                        peer.getValue()
                                .path(peer.getValue().has("session-state") ? "session-state" : "state")
                                .asText(),
                        "established",
                        "idle|connect|active|open.*"));
    }

    /** Of several neighbours on a port, the one heard last. A switch that cannot be read is left out. */
    Survey survey() {
        try {
            return new Survey(
                    objectIfAny("interface", "include=/*/lldp/neighbor")
                            .propertyStream()
                            .flatMap(link -> link
                                    .getValue()
                                    .at("/lldp/neighbor")
                                    .propertyStream()
                                    .min(Comparator.comparingLong(neighbor ->
                                            neighbor.getValue().path("age").asLong()))
                                    .stream()
                                    .map(neighbor -> new Survey.Sighting(
                                            new Jack(name.value(), link.getKey()),
                                            new Jack(
                                                    neighbor.getKey(),
                                                    neighbor.getValue()
                                                            .at("/port/name")
                                                            .asText()))))
                            .toList(),
                    Set.of(name.value()),
                    true);
        } catch (DeviceUnavailable fault) {
            return new Survey(List.of(), Set.of(), true);
        }
    }

    /** Applies a fresh revision, and returns once the switch has judged it. Throws {@link Batch.TurnedDown} if it is invalid. */
    void revise(List<ObjectNode> patches, Fence fence) {
        List<String> ids = SwitchConfig.keys(
                write("POST", http.url("nvue_v1/revision").query("base_rev=applied"), DeviceJson.object(), fence));
        if (ids.size() != 1) {
            throw JSON.malformed("a new revision has no ID");
        }
        String id = ids.get(0);
        patches.forEach(patch -> write("PATCH", http.url("nvue_v1/").addQueryParameter("rev", id), patch, fence));
        ObjectNode apply = DeviceJson.object().put("state", "apply");
        apply.putObject("auto-prompt").put("ays", "ays_yes");
        write("PATCH", revision(id), apply, fence);
        JsonNode verdict = Polling.verdict("revision " + id, fence, () -> {
            JsonNode reply = get(revision(id));
            return Optional.of(reply.has(id) ? reply.get(id) : reply)
                    .filter(it -> !UNJUDGED.matcher(JSON.present(it, "state")).matches());
        });
        String state = verdict.path("state").asText();
        String issues = verdict.at("/transition/issue")
                .valueStream()
                .map(issue -> issue.path("message").asText())
                .collect(joining("; "));
        if (FAILED.matcher(state).matches() && !issues.toLowerCase(Locale.ROOT).contains("no config diff")) {
            String reason = "revision " + id + " ended as " + state + ": " + issues;
            throw state.equals("invalid") ? new Batch.TurnedDown(false, reason) : new DeviceUnavailable(reason);
        }
    }

    private HttpUrl.Builder revision(String id) {
        return http.url("nvue_v1/revision").addPathSegment(id);
    }

    private ObjectNode object(String path, String query) {
        return get(http.url("nvue_v1/" + path).query(query.isEmpty() ? null : query));
    }

    /** A switch answers 404 where it has nothing to list. */
    private ObjectNode objectIfAny(String path, String query) {
        Reply reply = http.read(request(http.url("nvue_v1/" + path).query(query)));
        return reply.status() == 404 ? DeviceJson.object() : objectOf(reply);
    }

    private ObjectNode get(HttpUrl.Builder url) {
        return objectOf(http.read(request(url)));
    }

    private static ObjectNode objectOf(Reply reply) {
        if (!reply.isSuccess()) {
            throw failure(reply);
        }
        if (DeviceJson.parse(reply.body()) instanceof ObjectNode object) {
            return object;
        }
        throw JSON.malformed("it is not a JSON object");
    }

    private JsonNode write(String method, HttpUrl.Builder url, JsonNode body, Fence fence) {
        Reply reply = http.write(request(url).method(method, DeviceJson.body(body)), fence);
        if (!reply.isSuccess()) {
            throw reply.status() == 400
                    ? new Batch.TurnedDown(false, "NVUE answered 400: " + reply.body())
                    : failure(reply);
        }
        return DeviceJson.parse(reply.body());
    }

    private static DeviceUnavailable failure(Reply reply) {
        boolean denied = reply.status() == 401 || reply.status() == 403;
        return new DeviceUnavailable("NVUE answered " + reply.status()
                + (denied
                        ? "; check the account, its group, and that its first password has been changed"
                        : ": " + reply.body()));
    }

    private Request.Builder request(HttpUrl.Builder url) {
        return new Request.Builder().url(url.build()).header("Authorization", authorization);
    }
}
