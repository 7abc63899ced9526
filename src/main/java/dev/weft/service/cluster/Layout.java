package dev.weft.service.cluster;

import static dev.weft.platform.net.InvalidValue.required;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.service.instance.InstanceTemplate;
import dev.weft.service.vpc.Purpose;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed when a cluster is made. Stored as JSON.
 *
 * @param vip on the control-plane subnet
 * @param pods absent for Slurm
 */
public record Layout(
        ClusterKind kind,
        ClusterSubnets subnets,
        String image,
        List<String> sshKeys,
        int controlPlaneCount,
        Ip vip,
        List<Ip> loadBalancerAddresses,
        int mtu,
        @Nullable Pods pods) {
    public enum ClusterKind {
        KUBERNETES,
        SLURM
    }

    public record ClusterSubnets(
            UUID controlPlane, UUID workers, @Nullable UUID loadBalancer) {
        public ClusterSubnets {
            required(controlPlane, "controlPlane");
            required(workers, "workers");
        }

        /** The workers' subnet comes first, as the untagged one. */
        Map<Purpose, InstanceTemplate.Link> links() {
            Map<Purpose, InstanceTemplate.Link> links = new LinkedHashMap<>();
            links.put(Purpose.WORKERS, new InstanceTemplate.Link(workers, "subnets.workers"));
            links.put(Purpose.CONTROL_PLANE, new InstanceTemplate.Link(controlPlane, "subnets.controlPlane"));
            if (loadBalancer != null) {
                links.put(Purpose.LOAD_BALANCER, new InstanceTemplate.Link(loadBalancer, "subnets.loadBalancer"));
            }
            return links;
        }
    }

    /** @param mtu what the overlay leaves for the CNI */
    public record Pods(Cidr podCidr, Cidr serviceCidr, Overlay overlay, int mtu) {}

    /** How a CNI wraps pods' packets over IPv4. */
    public enum Overlay {
        NONE(0),
        IPIP(20),
        VXLAN(50),
        GENEVE(58),
        WIREGUARD(60);

        final int bytes;

        Overlay(int bytes) {
            this.bytes = bytes;
        }
    }
}
