package dev.weft.assurance.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.service.underlay.build.SwitchKeys;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Issues and verifies telemetry keys. A key is the sender's name with an HMAC signature, so keys are not stored, and
 * changing the secret revokes all of them.
 */
@Component
public class SenderKeys implements SwitchKeys {
    private static final Pattern KEY = Pattern.compile("(switch|instance|collector)\\.(.{1,255})\\.[0-9a-f]{64}");

    private static final Pattern PROVIDERS_KEY =
            Pattern.compile("(switch|collector)\\.[^\"\\p{Cntrl}]{1,255}?\\.[0-9a-f]{64}");
    private static final int BYTES_SEARCHED = 16 << 10;

    private final @Nullable String secret;

    SenderKeys(TelemetrySettings settings) {
        this.secret = settings.secret();
    }

    @Override
    public Optional<String> ofSwitch(String name) {
        return Optional.ofNullable(secret).map(set -> of(new Sender(Sender.Kind.SWITCH, name)));
    }

    public String of(Sender sender) {
        if (secret == null) {
            throw new Refusal(Problem.NOT_CONFIGURED, "The site is not set up to receive telemetry")
                    .forProvider("weft.telemetry.secret is not set");
        }
        return sender + "."
                + ByteString.encodeUtf8(sender.toString())
                        .hmacSha256(ByteString.encodeUtf8(secret))
                        .hex();
    }

    /**
     * Searches the start of an unparsed export, in JSON or protobuf, for a switch's or a collector's key. Returns
     * whether the first one found is valid.
     */
    boolean hasProvidersKey(byte[] export) {
        Matcher key = PROVIDERS_KEY.matcher(new String(export, 0, Math.min(export.length, BYTES_SEARCHED), UTF_8));
        return key.find() && senderOf(key.group()).isPresent();
    }

    Optional<Sender> senderOf(String key) {
        Matcher parts = KEY.matcher(key);
        return secret == null || !parts.matches()
                ? Optional.empty()
                : Optional.of(new Sender(Sender.Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT)), parts.group(2)))
                        .filter(sender -> MessageDigest.isEqual(of(sender).getBytes(UTF_8), key.getBytes(UTF_8)));
    }
}
