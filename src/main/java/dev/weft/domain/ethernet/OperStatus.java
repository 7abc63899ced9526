package dev.weft.domain.ethernet;

import dev.weft.platform.net.SwitchName;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Whether a switch, a port's link or a BGP session is currently up.
 *
 * @param part the port or the peer; empty for the switch
 * @param vendorState the device's own term for the state, for display
 */
public record OperStatus(Kind kind, SwitchName device, String part, boolean up, String vendorState) {
    public enum Kind {
        SWITCH,
        LINK,
        BGP
    }

    /**
     * Maps a vendor's state to a status by the {@code up} and {@code down} patterns. A state that matches neither gives
     * no status, so that an unfamiliar state raises no fault.
     */
    public static Stream<OperStatus> of(
            Kind kind, SwitchName device, String part, String word, String up, String down) {
        String state = word.toLowerCase(Locale.ROOT);
        return Stream.of(new OperStatus(kind, device, part, state.matches(up), word))
                .filter(operStatus -> operStatus.up() || state.matches(down));
    }
}
