package dev.weft.assurance.review;

import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** @param devices the devices to accept it on. By default, all that have the content now */
public record NewAcceptance(
        String digest, String reason, @Nullable List<String> devices) {
    private static final int LONGEST_REASON = 500;

    public NewAcceptance {
        digest = InvalidValue.required(digest, "digest").strip().toLowerCase(Locale.ROOT);
        if (InvalidValue.required(reason, "reason").isBlank()
                || reason.length() > LONGEST_REASON
                || reason.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidValue("reason", "a reason is one line of 1 to " + LONGEST_REASON + " characters");
        }
        if (devices != null && devices.isEmpty()) {
            throw new InvalidValue("devices", "name at least one device, or leave this out to accept it on all");
        }
    }
}
