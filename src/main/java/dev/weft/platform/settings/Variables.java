package dev.weft.platform.settings;

import dev.weft.platform.site.Spelling;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a misspelt setting from the other variables whose names start with {@code WEFT_}. */
final class Variables {
    /** The variables of the command line and the Slurm hook that would otherwise be mistaken for shortened settings. */
    private static final Pattern OF_CLIENTS =
            Pattern.compile("WEFT_(URL|TOKEN(_.+)?|PROFILE|TENANT|PROJECT|CLUSTER|CA_FILE|CLIENT_.+|ON_.+|DEADLINE)");

    /** Kubernetes sets these for every Service, such as one named weft or weft-database. */
    private static final Pattern OF_KUBERNETES =
            Pattern.compile(".+_SERVICE_(HOST|PORT(_.+)?)|.+_PORT_[0-9]+_(TCP|UDP|SCTP)(_.+)?|WEFT_PORT");

    /** A word is still recognised if about one in this many of its letters is wrong. */
    private static final int LETTERS_FOR_A_SLIP = 4;

    private Variables() {}

    /** @param words the words of the variable's name, of which the first is "weft" */
    static boolean isMeantAsSetting(String name, String value, List<String> words) {
        if (words.size() < 2
                || OF_CLIENTS.matcher(name).matches()
                || OF_KUBERNETES.matcher(name).matches()
                || (name.endsWith("_PORT") && value.matches("(tcp|udp|sctp)://.*"))) {
            return false;
        }
        String rest = String.join("", words.subList(1, words.size()));
        return Key.ALL.stream()
                .map(Key::names)
                .filter(names -> names.size() > 2)
                .anyMatch(names -> (words.size() > 2 && rest.startsWith(names.get(1)))
                        || IntStream.range(1, names.size())
                                .anyMatch(from -> resembles(rest, String.join("", names.subList(from, names.size())))));
    }

    private static boolean resembles(String written, String known) {
        return Spelling.distance(written, known) <= (known.length() - 1) / LETTERS_FOR_A_SLIP;
    }
}
