package dev.weft.driver.f5;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.DeviceHttp.Reply;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Polling;
import dev.weft.platform.device.Session;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/**
 * Makes authenticated calls to the BIG-IP's API below {@code /mgmt}. It reuses one token, because the device limits the
 * number of tokens for each account.
 */
final class F5Client {
    static final DeviceJson JSON = new DeviceJson("BIG-IP");
    private static final String AS3 = "shared/appsvcs/";
    private static final String SAVES = "tm/task/sys/config";
    private static final Duration LONGEST_SAVE = Duration.ofMinutes(5);

    private final F5Settings settings;
    private final DeviceHttp http;
    private final Session session;

    F5Client(F5Settings settings) {
        this.settings = settings;
        this.http = new DeviceHttp("BIG-IP", settings.url(), settings.tls());
        this.session = new Session(
                "BIG-IP",
                settings.username(),
                this::login,
                (request, token) -> request.header("X-F5-Auth-Token", token));
    }

    /**
     * Lists a collection, including each item's rules, members or interfaces. An empty collection has no {@code items}
     * field.
     */
    List<JsonNode> list(String collection) {
        JsonNode reply = object(url("tm/" + collection).query("expandSubcollections=true"));
        return reply.has("items") ? JSON.list(reply.get("items"), collection) : List.of();
    }

    JsonNode object(String path) {
        return object(url("tm/" + path));
    }

    private JsonNode object(HttpUrl.Builder url) {
        JsonNode reply = body(get(url));
        JSON.present(reply, "kind");
        return reply;
    }

    /** Reads below {@code /mgmt/shared}. */
    JsonNode shared(String path) {
        return body(get(url("shared/" + path)));
    }

    void declare(String tenant, JsonNode request, Fence fence) {
        // AS3 overwrites or removes a partition of the tenant's name, whoever made it.
        if (!tenant.matches("weft_[0-9a-f]{12}")) {
            throw new IllegalArgumentException(tenant + " is not a tenant of Weft's");
        }
        JsonNode receipt = write("POST", url(AS3 + "declare/" + tenant).query("async=true"), request, fence);
        List<JsonNode> results = isFinal(receipt)
                ? results(receipt)
                : results(Polling.verdict(
                        "AS3's task",
                        fence,
                        () -> Optional.of(body(get(url(AS3 + "task/" + JSON.present(receipt, "id")))))
                                .filter(F5Client::isFinal)));
        for (JsonNode result : results) {
            int code = result.path("code").asInt();
            if (code != 200) {
                throw failure(code, result.toString());
            }
        }
    }

    /**
     * A task answers with HTTP 200 whatever its outcome. Its result has code 0 both while it runs and after it is
     * cancelled.
     */
    private static boolean isFinal(JsonNode task) {
        return results(task).stream()
                .allMatch(result -> result.path("code").asInt() != 0
                        || result.path("message").asText().contains("cancelled"));
    }

    private static List<JsonNode> results(JsonNode task) {
        List<JsonNode> results = JSON.list(task.path("results"), "results");
        if (results.isEmpty()) {
            throw JSON.malformed("a task has no results");
        }
        return results;
    }

    void writeObject(String method, String path, @Nullable JsonNode body, Fence fence) {
        write(method, url("tm/" + path), body, fence);
    }

    /**
     * Saves the configuration, since unsaved changes are lost at a reboot. A large configuration takes minutes to save,
     * so the save runs as a task.
     */
    void save(Fence fence) {
        JsonNode task = write("POST", url(SAVES), DeviceJson.object().put("command", "save"), fence);
        String path = SAVES + "/" + JSON.present(task, "_taskId");
        write("PUT", url(path), DeviceJson.object().put("_taskState", "VALIDATING"), fence);
        String outcome =
                Polling.verdict("Saving the BIG-IP's configuration", forSaving(fence), () -> saveOutcome(path));
        if (!outcome.equals("COMPLETED")) {
            throw new DeviceUnavailable("The BIG-IP could not save its configuration; see its log /var/log/ltm");
        }
    }

    /** While the device saves, its REST daemons may time out, with a 400 or a 504. */
    private Optional<String> saveOutcome(String path) {
        Reply reply = get(url(path));
        if (reply.status() == 400 || reply.status() == 504) {
            return Optional.empty();
        }
        return Optional.of(JSON.present(body(reply), "_taskState")).filter(List.of("COMPLETED", "FAILED")::contains);
    }

    /**
     * A save that finishes late changes no rule. It may therefore take longer than a write, and its timeout need not be
     * reported to the fence.
     */
    private static Fence forSaving(Fence fence) {
        return new Fence() {
            @Override
            public Duration writeTimeout() {
                return LONGEST_SAVE;
            }

            @Override
            public void beforeWrite() {
                fence.beforeWrite();
            }

            @Override
            public void writeTimedOut() {}
        };
    }

    private JsonNode write(String method, HttpUrl.Builder url, @Nullable JsonNode body, Fence fence) {
        Reply reply = session.send(
                new Request.Builder().url(url.build()).method(method, DeviceJson.body(body)),
                signed -> http.write(signed, fence));
        if (!reply.isSuccess()) {
            throw failure(reply.status(), reply.body());
        }
        return DeviceJson.parse(reply.body());
    }

    /**
     * Classifies an error. AS3 answers 422 to a deploy that failed for any cause, and the REST daemons answer 400 when
     * they time out, so neither code alone means a permanent rejection. A 409 means that an earlier write has created
     * the object late, and the next read will show it.
     */
    private static RuntimeException failure(int code, String words) {
        String reason = "BIG-IP answered " + code + ": " + words;
        boolean isFinal = words.contains("declaration is invalid")
                || (code == 400 && !words.contains("declaration failed") && !words.contains("TimeoutException"));
        return code == 503 ? new DeviceUnavailable(reason) : new Batch.RejectedCall(!isFinal, reason);
    }

    private Reply get(HttpUrl.Builder url) {
        return session.send(new Request.Builder().url(url.build()), http::read);
    }

    private static JsonNode body(Reply reply) {
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable("BIG-IP answered " + reply.status() + " to a read: " + reply.body());
        }
        return DeviceJson.parse(reply.body());
    }

    private HttpUrl.Builder url(String path) {
        return http.url("mgmt/" + path);
    }

    private String login() {
        JsonNode credentials = DeviceJson.object()
                .put("username", settings.username())
                .put("password", settings.password())
                .put("loginProviderName", settings.loginProvider());
        Reply reply = http.read(new Request.Builder()
                .url(url("shared/authn/login").build())
                .method("POST", DeviceJson.body(credentials)));
        return JSON.present(session.opened(reply).path("token"), "token");
    }
}
