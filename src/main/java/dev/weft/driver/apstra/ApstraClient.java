package dev.weft.driver.apstra;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.DeviceHttp.Reply;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Polling;
import dev.weft.platform.device.Session;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Makes authenticated calls to Apstra's API for the configured blueprint. */
final class ApstraClient {
    static final DeviceJson JSON = new DeviceJson("Apstra");

    private final ApstraSettings settings;
    private final DeviceHttp http;
    private final Session session;

    ApstraClient(ApstraSettings settings) {
        this.settings = settings;
        this.http = new DeviceHttp("Apstra", settings.url(), settings.tls());
        this.session = new Session(
                "Apstra", settings.username(), this::login, (request, token) -> request.header("AuthToken", token));
    }

    ApstraSettings settings() {
        return settings;
    }

    /** Reads the version on every call, because the controller can be upgraded while Weft runs. */
    ApstraVersion version() {
        JsonNode reply =
                read(new Request.Builder().url(http.url("api/versions/api").build()), "the version");
        return ApstraVersion.of(JSON.present(reply, "version"));
    }

    /** Empty if Apstra cannot render that switch, as when it has build errors. */
    Optional<String> renderedConfig(String systemId) {
        String path = "nodes/" + systemId + "/config-rendering?type=staging";
        Reply reply = session.send(new Request.Builder().url(url(path).build()), http::read);
        return reply.status() == 422 ? Optional.empty() : Optional.of(JSON.present(parse(reply, path), "config"));
    }

    /** Creates the object, or replaces the old one, and returns it with its ID. */
    ObjectNode store(String path, @Nullable JsonNode old, ObjectNode object, Fence fence) {
        if (old == null) {
            return object.put("id", JSON.present(write("POST", path, object, fence), "id"));
        }
        write("PUT", path + "/" + Blueprint.idOf(old), object, fence);
        return object.put("id", Blueprint.idOf(old));
    }

    JsonNode get(String path) {
        return read(new Request.Builder().url(url(path).build()), path);
    }

    /**
     * Returns the blueprint's entry in the list of all blueprints. Only that list shows the switches' deploy progress.
     */
    JsonNode summary() {
        return JSON
                .list(
                        read(
                                        new Request.Builder()
                                                .url(http.url("api/blueprints").build()),
                                        "blueprints")
                                .path("items"),
                        "items")
                .stream()
                .filter(item -> item.path("id").asText().equals(settings.blueprint()))
                .findFirst()
                .orElseThrow(
                        () -> new DeviceUnavailable("Apstra has no blueprint with the ID " + settings.blueprint()));
    }

    List<JsonNode> query(String query) {
        Request.Builder request = new Request.Builder()
                .url(url("qe").query("type=staging").build())
                .method("POST", DeviceJson.body(DeviceJson.object().put("query", query)));
        return JSON.list(read(request, "qe").path("items"), "the answer to a graph query");
    }

    /**
     * Returns the result of the write, waiting for the task if Apstra starts one. Throws {@link Batch.RejectedCall} if
     * Apstra rejects the write.
     */
    JsonNode write(String method, String path, @Nullable JsonNode body, Fence fence) {
        Request.Builder request = new Request.Builder()
                .url(url(path).addQueryParameter("async", "full").build())
                .method(method, DeviceJson.body(body));
        Reply reply = session.send(request, signed -> http.write(signed, fence));
        JsonNode result = DeviceJson.parse(reply.body());
        if (!reply.isSuccess()) {
            throw failure(reply.status(), result.has("errors") ? result.get("errors") : result);
        }
        if (!result.hasNonNull("task_id")) {
            return result;
        }
        // The "id" in a reply with a task is the blueprint's ID. The new object's ID is in the task's result.
        String task = result.get("task_id").asText();
        JsonNode ended = Polling.verdict(
                "Apstra's task " + task,
                fence,
                () -> Optional.of(get("tasks/" + task))
                        .filter(it -> JSON.present(it, "status").matches("succeeded|failed|timeout")));
        JsonNode details = ended.path("detailed_status");
        if (!ended.path("status").asText().equals("succeeded")) {
            throw failure(details.path("error_code").asInt(500), details.path("errors"));
        }
        return details.path("api_response");
    }

    private static RuntimeException failure(int status, JsonNode errors) {
        String reason = "Apstra answered " + status + ": " + (errors.isTextual() ? errors.asText() : errors);
        return status == 400 || status == 422 ? new Batch.RejectedCall(false, reason) : new DeviceUnavailable(reason);
    }

    private JsonNode read(Request.Builder request, String what) {
        return parse(session.send(request, http::read), what);
    }

    private static JsonNode parse(Reply reply, String what) {
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable(
                    "Apstra answered " + reply.status() + " to a read of " + what + ": " + reply.body());
        }
        return DeviceJson.parse(reply.body());
    }

    private HttpUrl.Builder url(String path) {
        List<String> parts = List.of(path.split("\\?", 2));
        return http.url("api/blueprints")
                .addPathSegment(settings.blueprint())
                .addPathSegments(parts.get(0))
                .query(parts.size() > 1 ? parts.get(1) : null);
    }

    private String login() {
        JsonNode credentials =
                DeviceJson.object().put("username", settings.username()).put("password", settings.password());
        Reply reply = http.read(new Request.Builder()
                .url(http.url("api/aaa/login").build())
                .method("POST", DeviceJson.body(credentials)));
        return JSON.present(session.opened(reply), "token");
    }
}
