package dev.weft.service.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.service.instance.RailGroups;
import dev.weft.service.instance.RoutedLink;
import dev.weft.service.instance.RoutedLinks;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Builds each segmented job's group, which consists of the rail links of its servers. */
@Component
record JobGroups(Jobs jobs, RoutedLinks links) implements RailGroups {
    @Override
    public Map<UUID, Filter.Group> of(Set<UUID> instanceIds) {
        Map<UUID, Integer> tags = jobs.membersAround(instanceIds).stream()
                .collect(toMap(Jobs.JobMember::instanceId, Jobs.JobMember::tag));
        if (tags.isEmpty()) {
            return Map.of();
        }
        Map<UUID, Filter.Group> groups = new HashMap<>();
        links.of(tags.keySet()).stream()
                .filter(link -> link.fabric() == Fabric.BACKEND && link.wanted())
                .collect(groupingBy(link -> requireNonNull(tags.get(link.instanceId()))))
                .forEach((tag, rails) -> {
                    Filter.Group group = new Filter.Group(
                            tag,
                            Cidr.merged(rails.stream().map(RoutedLink::link).toList()));
                    rails.forEach(rail -> groups.put(rail.instanceId(), group));
                });
        return groups;
    }
}
