package dev.weft.service.instance;

import dev.weft.domain.ethernet.Filter;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Restricts which other servers of its VPC a server may exchange RoCE traffic with. */
public interface RailGroups {
    /** Returns the group of each of these instances. Instances that are in no group are left out. */
    Map<UUID, Filter.Group> of(Set<UUID> instanceIds);
}
