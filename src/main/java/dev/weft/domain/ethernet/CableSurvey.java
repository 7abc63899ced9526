package dev.weft.domain.ethernet;

import dev.weft.platform.net.CableEndpoint;
import java.util.List;
import java.util.Set;

/**
 * The cables that one source reports, under the names that the devices give themselves. A cable may be listed from both
 * ends.
 *
 * @param switches the switches whose ports were read. If no cable is listed for a port of one of them, that port has
 *     none
 * @param seesServers false for a source that lists only the cables between switches
 */
public record CableSurvey(List<ObservedCable> cables, Set<String> switches, boolean seesServers) {
    public record ObservedCable(CableEndpoint one, CableEndpoint other) {
        public ObservedCable reversed() {
            return new ObservedCable(/* one= */ other, /* other= */ one);
        }

        @Override
        public String toString() {
            return one + " -- " + other;
        }
    }
}
