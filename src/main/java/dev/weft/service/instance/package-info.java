/**
 * Instances: nodes that are installed for tenants, and wiped when they are released. A request reserves what an
 * instance needs, the flow's steps advance its stages, and the intent classes render those stages as each device's
 * desired state. Uses the platform, the core, the Ethernet, InfiniBand and bare-metal domains, and {@code service.vpc}.
 */
@NullMarked
package dev.weft.service.instance;

import org.jspecify.annotations.NullMarked;
