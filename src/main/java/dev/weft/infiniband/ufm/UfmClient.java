package dev.weft.infiniband.ufm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceHttp;
import dev.weft.device.DeviceHttp.Reply;
import dev.weft.device.DeviceJson;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import okhttp3.Credentials;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Signed calls to UFM. */
final class UfmClient {
    static final DeviceJson JSON = new DeviceJson("UFM");

    private final DeviceHttp http;
    private final String base;
    private final @Nullable String authorization;

    UfmClient(UfmSettings settings) {
        http = new DeviceHttp("UFM", settings.url(), settings.tls());
        if (settings.token() != null) {
            // A token has a base path of its own, and follows the word Basic as it is.
            base = "ufmRestV3/";
            authorization = "Basic " + settings.token().strip();
        } else {
            base = "ufmRest/";
            authorization = settings.password() == null
                    ? null
                    : Credentials.basic(requireNonNull(settings.username()), settings.password(), UTF_8);
        }
    }

    /** A failed reply's body stays out of the message, since some routes hold keys. */
    JsonNode get(String path, String query) {
        Reply reply = authorized(http.read(request(path, query)));
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable("UFM answered " + reply.status() + " to GET " + path);
        }
        return DeviceJson.parse(reply.body());
    }

    /** Throws {@link Batch.TurnedDown} for a refusal. Unconfirmed: a 404 on a removal means that nothing was there. */
    void write(String method, String path, @Nullable JsonNode body, Fence fence) {
        Reply reply = authorized(http.write(request(path, "").method(method, DeviceJson.body(body)), fence));
        if (reply.isSuccess() || (reply.status() == 404 && method.equals("DELETE"))) {
            return;
        }
        String reason = "UFM answered " + reply.status() + ": " + reply.body();
        throw reply.status() == 400 || reply.status() == 422
                ? new Batch.TurnedDown(false, reason)
                : new DeviceUnavailable(reason);
    }

    private Request.Builder request(String path, String query) {
        Request.Builder request = new Request.Builder()
                .url(http.url(base + path).query(query.isEmpty() ? null : query).build());
        return authorization == null ? request : request.header("Authorization", authorization);
    }

    private static Reply authorized(Reply reply) {
        if (reply.status() == 401 || reply.status() == 403) {
            throw new DeviceUnavailable(
                    "UFM answered " + reply.status() + "; check the credentials in weft.ufm, and their rights");
        }
        return reply;
    }
}
