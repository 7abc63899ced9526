package dev.weft.assurance.telemetry;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which telemetry Weft receives, and when a link counts as congested.
 *
 * @param secret the secret from which every sender's key is derived; without it no telemetry is accepted
 * @param grpcPort without one, only OTLP over HTTP is served
 * @param maxParts how many ports and sensors are kept
 * @param metrics additional metric names to map to signals
 * @param partAttributes the attributes that can name a data point's port or sensor; the first one present is used
 */
@ConfigurationProperties(value = "weft.telemetry", ignoreUnknownFields = false)
public record TelemetrySettings(
        @Nullable String secret,
        @Nullable Integer grpcPort,
        @DefaultValue("2m") Duration window,
        @DefaultValue("50000") int maxParts,
        @DefaultValue List<Alias> metrics,
        @DefaultValue({"interface", "device_name", "name"}) List<String> partAttributes,
        @DefaultValue Congestion congestion) {
    private static final int SHORTEST_SECRET = 32;

    public record Alias(String name, Signal signal) {
        public Alias {
            SettingChecks.required(name, "weft.telemetry.metrics[].name");
            SettingChecks.required(signal, "weft.telemetry.metrics[].signal");
        }
    }

    /**
     * A link is congested when it reaches any of these thresholds. ECN marks and pauses are averaged over the window.
     */
    public record Congestion(
            @DefaultValue("0.9") double utilisation,
            @DefaultValue("1000") double marksPerSecond,
            @DefaultValue("10") double pausesPerSecond) {}

    public TelemetrySettings {
        if (secret == null ? grpcPort != null : secret.length() < SHORTEST_SECRET) {
            throw new InvalidValue("weft.telemetry.secret needs at least " + SHORTEST_SECRET + " characters");
        }
        if (window.toSeconds() < 1 || window.toMinutes() > 60) {
            throw new InvalidValue("weft.telemetry.window is outside 1s to 1h");
        }
    }

    @Override
    public String toString() {
        return "TelemetrySettings";
    }
}
