package dev.weft.sandbox.ndfc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A VRF or a network in the controller's database.
 *
 * @param definition the object as it was posted, without the template's configuration
 * @param config the template's configuration, with every value turned into a string as NDFC does
 * @param links its attachments, by switch name
 */
record Item(String name, ObjectNode definition, ObjectNode config, Map<String, Link> links) {

    Item with(String switchName, @Nullable Link link) {
        Map<String, Link> changed = new TreeMap<>(links);
        changed.compute(switchName, (name, old) -> link);
        return new Item(name, definition, config, changed);
    }

    /** Returns the attachment to a switch, unless it has been detached and the detach has been deployed. */
    Optional<Link> linkOn(String switchName, long now) {
        return Optional.ofNullable(links.get(switchName))
                .filter(link -> !link.stateAt(now).equals("NA"));
    }
}
