package dev.weft.perimeter.f5;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceHttp;
import dev.weft.device.DeviceHttp.Reply;
import dev.weft.device.DeviceJson;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import dev.weft.device.Polling;
import dev.weft.device.Session;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Signed-in calls below {@code /mgmt}. It keeps one token, since an account may hold only so many. */
final class F5Client {
    static final DeviceJson JSON = new DeviceJson("BIG-IP");
    private static final String AS3 = "shared/appsvcs/";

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

    /** An empty collection has no {@code items} at all. */
    List<JsonNode> list(String collection) {
        JsonNode reply = body(get("tm/net/" + collection));
        JSON.present(reply, "kind");
        return reply.has("items") ? JSON.list(reply.get("items"), collection) : List.of();
    }

    /**
     * The tenants as AS3 last stored them. Even one is picked from the whole declaration, since a 404 for one tenant cannot be told
     * from that of an AS3 which is missing or restarting.
     */
    JsonNode tenants() {
        Reply reply = get(AS3 + "declare");
        if (reply.status() == 204) {
            return DeviceJson.object();
        }
        JsonNode all = body(reply);
        if (!all.path("class").asText().equals("ADC")) {
            throw JSON.malformed("it is not a declaration");
        }
        return all;
    }

    /** @param declaration null removes the tenant */
    void declare(String tenant, @Nullable JsonNode declaration, Fence fence) {
        // Without a name, a DELETE would remove every tenant of the device.
        if (!tenant.matches("weft_[0-9a-f]{12}")) {
            throw new IllegalArgumentException(tenant + " is not a tenant of Weft's");
        }
        JsonNode receipt = write(
                declaration == null ? "DELETE" : "POST",
                url(AS3 + "declare/" + tenant).query("async=true"),
                declaration,
                fence);
        List<JsonNode> results = isFinal(receipt)
                ? results(receipt)
                : results(Polling.verdict(
                        "AS3's task",
                        fence,
                        () -> Optional.of(body(get(AS3 + "task/" + JSON.present(receipt, "id"))))
                                .filter(F5Client::isFinal)));
        for (JsonNode result : results) {
            int code = result.path("code").asInt();
            if (code != 200) {
                throw failure(code, result.toString());
            }
        }
    }

    /** A task answers 200 whatever its outcome, and code 0 both while it runs and when it has been cancelled. */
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

    void writeNet(String method, String path, @Nullable JsonNode body, Fence fence) {
        write(method, url("tm/net/" + path), body, fence);
    }

    /** What iControl REST has changed is lost at a reboot until this. */
    void save(Fence fence) {
        write("POST", url("tm/sys/config"), DeviceJson.object().put("command", "save"), fence);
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

    /** A 409 is a duplicate: an earlier write has landed late, and the next read shows it. */
    private static RuntimeException failure(int code, String words) {
        String reason = "BIG-IP answered " + code + ": " + words;
        return code == 503 ? new DeviceUnavailable(reason) : new Batch.TurnedDown(code != 400 && code != 422, reason);
    }

    private Reply get(String path) {
        return session.send(new Request.Builder().url(url(path).build()), http::read);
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
