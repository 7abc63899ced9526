package dev.weft.core.webhook;

import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param secret in the Standard Webhooks format: {@code whsec_} followed by the key in Base64 */
@ConfigurationProperties(value = "weft.webhook", ignoreUnknownFields = false)
record WebhookSettings(
        @Nullable String url,
        @DefaultValue("") String secret,
        @DefaultValue Tls tls) {
    private static final int SHORTEST_KEY = 24;

    WebhookSettings {
        if (url != null) {
            keyOf(secret);
        }
    }

    private static ByteString keyOf(String secret) {
        ByteString key = ByteString.decodeBase64(secret.strip().replaceFirst("^whsec_", ""));
        if (key == null || key.size() < SHORTEST_KEY) {
            throw new InvalidValue("weft.webhook.secret must be " + SHORTEST_KEY
                    + " or more random bytes in Base64; make one with: openssl rand -base64 32");
        }
        return key;
    }

    String sign(String content) {
        return "v1," + ByteString.encodeUtf8(content).hmacSha256(keyOf(secret)).base64();
    }

    @Override
    public String toString() {
        return "WebhookSettings";
    }
}
