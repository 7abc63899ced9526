package dev.weft.platform.site;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The networks on the outside of the firewall.
 *
 * @param uplink the firewall's interface to the outside, or on a BIG-IP its VLAN
 * @param servicesLink the firewall's interface to the outside-infra VRF, if that is not the uplink
 * @param services the shared services in that VRF, which every open VPC may reach
 */
public record Outside(
        @Nullable String uplink,
        @Nullable String servicesLink,
        @DefaultValue List<Service> services) {

    /** A shared service, such as DNS, NTP, syslog or LDAP. */
    public record Service(Cidr addresses, Rule.Protocol protocol, Range ports) {
        public Service {
            SettingChecks.all(
                    () -> SettingChecks.required(addresses, "a shared service's addresses"),
                    () -> SettingChecks.within(ports, "a shared service's ports", 1, 65_535));
            if (protocol != Rule.Protocol.TCP && protocol != Rule.Protocol.UDP) {
                throw new InvalidValue("the protocol of the shared service at " + addresses + " must be TCP or UDP");
            }
        }
    }

    public List<Cidr> serviceAddresses() {
        return services.stream().map(Service::addresses).distinct().toList();
    }
}
