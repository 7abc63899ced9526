package dev.weft.platform.settings;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.PropertySourceOrigin;
import org.springframework.boot.origin.TextResourceOrigin;

/** Says where a setting was written. */
final class Origins {
    private Origins() {}

    /** Returns the file and the line, or empty if the setting does not come from a file. */
    static Optional<String> describe(@Nullable Origin origin) {
        if (origin instanceof PropertySourceOrigin wrapper) {
            return describe(wrapper.getOrigin());
        }
        return origin instanceof TextResourceOrigin text
                ? Optional.of(text.getResource().getFilename() + ", line "
                        + (text.getLocation().getLine() + 1))
                : Optional.empty();
    }
}
