package dev.weft.domain.ethernet;

import dev.weft.platform.net.SwitchName;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Whether a switch, a port's link or a BGP session is up just now.
 *
 * @param part the port or the peer; empty for the switch
 * @param vendorState the device's own word, for people
 */
public record OperStatus(Kind kind, SwitchName device, String part, boolean up, String vendorState) {
    public enum Kind {
        SWITCH,
        LINK,
        BGP
    }

    /** Nothing for a word that is neither, so that one which is not known here raises no fault. */
    public static Stream<OperStatus> of(
            Kind kind, SwitchName device, String part, String word, String up, String down) {
        String state = word.toLowerCase(Locale.ROOT);
        return Stream.of(new OperStatus(kind, device, part, state.matches(up), word))
                .filter(operStatus -> operStatus.up() || state.matches(down));
    }
}
