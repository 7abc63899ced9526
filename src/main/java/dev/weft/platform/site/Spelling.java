package dev.weft.platform.site;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the name that was probably meant by a misspelt one. */
public final class Spelling {
    private Spelling() {}

    public static int distance(String one, String other) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }

    /** A clause such as "; the nearest name is leaf4", or nothing if there are no names. */
    public static String hint(String written, Collection<String> names) {
        return names.stream()
                .min(Comparator.comparingInt((String name) -> distance(written, name))
                        .thenComparing(name -> name))
                .map(name -> "; the nearest name is " + name)
                .orElse("");
    }
}
