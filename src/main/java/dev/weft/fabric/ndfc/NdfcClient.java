package dev.weft.fabric.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceHttp;
import dev.weft.device.DeviceHttp.Reply;
import dev.weft.device.DeviceJson;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import java.util.function.Function;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Signed-in calls to the controller. */
final class NdfcClient {

    private static final String LAN = "appcenter/cisco/ndfc/api/v1/lan-fabric/rest/";

    private final NdfcSettings settings;
    private final DeviceHttp http;
    private volatile @Nullable String token;

    NdfcClient(NdfcSettings settings) {
        this.settings = settings;
        this.http = new DeviceHttp("NDFC", settings.url(), settings.tls());
    }

    String fabric() {
        return settings.fabric();
    }

    /** A path below {@code lan-fabric/rest}, in which {@code {fabric}} stands for the fabric's name. */
    HttpUrl.Builder lan(String path) {
        return http.url(LAN + path.replace("{fabric}", settings.fabric()));
    }

    HttpUrl.Builder topDown(String path) {
        return lan("top-down/fabrics/{fabric}/" + path);
    }

    JsonNode get(HttpUrl.Builder url) {
        Reply reply = signedIn(new Request.Builder().url(url.build()), http::read);
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable("NDFC answered %d to GET %s: %s"
                    .formatted(reply.status(), url.build().encodedPath().replace(LAN, ""), reply.body()));
        }
        return DeviceJson.parse(reply.body());
    }

    Reply write(String method, HttpUrl.Builder url, @Nullable JsonNode body, Fence fence) {
        Request.Builder request = new Request.Builder().url(url.build()).method(method, DeviceJson.body(body));
        return signedIn(request, signed -> http.write(signed, fence));
    }

    /** A 401 means that the call was not carried out, so it is safe to sign in again and repeat it, once. */
    private Reply signedIn(Request.Builder request, Function<Request.Builder, Reply> send) {
        Reply reply = send.apply(sign(request));
        if (reply.status() == 401 && settings.apiKey() == null) {
            token = null;
            reply = send.apply(sign(request));
        }
        if (reply.status() == 401 || reply.status() == 403) {
            throw new DeviceUnavailable(
                    "NDFC answered " + reply.status() + "; check the credentials and rights of " + settings.username());
        }
        return reply;
    }

    private Request.Builder sign(Request.Builder request) {
        if (settings.apiKey() != null) {
            return request.header("X-Nd-Username", settings.username())
                    .header("X-Nd-Apikey", settings.apiKey().strip());
        }
        String current = token;
        if (current == null) {
            current = login();
            token = current;
        }
        return request.header("Authorization", "Bearer " + current).header("Cookie", "AuthCookie=" + current);
    }

    private String login() {
        ObjectNode credentials = DeviceJson.object()
                .put("userName", settings.username())
                .put("userPasswd", settings.password())
                .put("domain", settings.domain());
        Reply reply = http.read(
                new Request.Builder().url(http.url("login").build()).method("POST", DeviceJson.body(credentials)));
        // The reply stays out of the message: it may repeat the credentials.
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable("NDFC answered " + reply.status() + " to the login of " + settings.username());
        }
        JsonNode session = DeviceJson.parse(reply.body());
        return NdfcJson.present(session, session.hasNonNull("jwttoken") ? "jwttoken" : "token");
    }
}
