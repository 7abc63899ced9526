package dev.weft.service.instance;

import dev.weft.domain.ethernet.Filter;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Narrows with whom servers exchange RoCE traffic, within their VPC. */
public interface RailGroups {
    /** The group of each of these instances that is in one. */
    Map<UUID, Filter.Group> of(Set<UUID> instanceIds);
}
