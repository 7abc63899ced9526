package dev.weft.platform.device;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.DeviceHttp.Reply;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/**
 * A login to a device that can expire. A 401 means that the call was not carried out, so it is safe to log in again and
 * retry the call once.
 */
public final class Session {
    private final String device;
    private final String user;
    private final Supplier<String> login;
    private final BiFunction<Request.Builder, String, Request.Builder> sign;
    private volatile @Nullable String token;

    public Session(
            String device,
            String user,
            Supplier<String> login,
            BiFunction<Request.Builder, String, Request.Builder> sign) {
        this.device = device;
        this.user = user;
        this.login = login;
        this.sign = sign;
    }

    public Reply send(Request.Builder request, Function<Request.Builder, Reply> call) {
        Reply reply = call.apply(signed(request));
        if (reply.status() == 401) {
            token = null;
            reply = call.apply(signed(request));
        }
        if (reply.status() == 401 || reply.status() == 403) {
            throw new DeviceUnavailable(
                    device + " answered " + reply.status() + "; check the credentials and rights of " + user);
        }
        return reply;
    }

    /**
     * Parses the reply to a login. The body of a failed login is left out of the error message, because it may repeat
     * the credentials.
     */
    public JsonNode opened(Reply reply) {
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable(device + " answered " + reply.status() + " to the login of " + user);
        }
        return DeviceJson.parse(reply.body());
    }

    private Request.Builder signed(Request.Builder request) {
        String current = token;
        if (current == null) {
            current = login.get();
            token = current;
        }
        return sign.apply(request, current);
    }
}
