package dev.weft.domain.infiniband;

import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;

/** One change that brings the observed partitions closer to the desired state. */
public sealed interface PartitionChange {
    PKey pkey();

    /** The node that the change is for, or else its PKey. A rejected batch is split by owner. */
    String owner();

    String summary();

    record Remove(String owner, PKey pkey, Guid guid) implements PartitionChange {
        @Override
        public String summary() {
            return "Remove GUID " + guid + " from PKey " + pkey;
        }
    }

    record Add(String owner, PKey pkey, Guid guid, Partition.Membership membership) implements PartitionChange {
        @Override
        public String summary() {
            return "Add GUID " + guid + " to PKey " + pkey
                    + (membership.full() ? " as a full member" : " as a limited member");
        }
    }

    record SetQos(PKey pkey, Partition.Qos qos) implements PartitionChange {
        @Override
        public String owner() {
            return pkey.toString();
        }

        @Override
        public String summary() {
            return "Set the MTU, service level and rate of PKey " + pkey;
        }
    }
}
