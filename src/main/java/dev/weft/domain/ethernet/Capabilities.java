package dev.weft.domain.ethernet;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.Set;

/**
 * The border features that a driver supports. A request for any other feature is refused before it reserves anything.
 */
public record Capabilities(String driver, Set<Feature> features) {
    public enum Feature {
        ROUTE_FILTER("filter the routes of the hand-off"),
        BANDWIDTH_LIMIT("limit the bandwidth of the hand-off"),
        STATIC_PREMISES("connect an on-premises network by a static route"),
        BGP_PREMISES("connect an on-premises network by BGP");

        private final String words;

        Feature(String words) {
            this.words = words;
        }
    }

    public void require(Feature feature, String field) {
        if (!features.contains(feature)) {
            throw new Refusal(Problem.UNSUPPORTED, field, "the " + driver + " driver cannot " + feature.words);
        }
    }
}
