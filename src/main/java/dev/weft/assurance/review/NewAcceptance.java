package dev.weft.assurance.review;

import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** @param devices the devices to accept it on. By default, all that have the content now */
public record NewAcceptance(
        String digest, String reason, @Nullable List<String> devices) {
    public NewAcceptance {
        digest = InvalidValue.required(digest, "digest").strip().toLowerCase(Locale.ROOT);
        InvalidValue.requireReason(reason);
        if (devices != null && devices.isEmpty()) {
            throw new InvalidValue("devices", "name at least one device, or leave this out to accept it on all");
        }
    }
}
