package dev.weft.driver.f5;

import java.util.List;

/** The collections of iControl REST that Weft reads, each with the fields that decide where traffic goes. */
enum ObjectKind {
    VLAN("net/vlan", "tag"),
    /** A VLAN's interfaces are a subcollection of that VLAN. */
    INTERFACE("interfaces", "tagged"),
    ROUTE_DOMAIN("net/route-domain", "id", "strict", "parent", "vlans", "fwEnforcedPolicy"),
    SELF_ADDRESS("net/self", "address", "vlan", "allowService"),
    ROUTE("net/route", "network", "gw", "tmInterface", "pool"),
    PARTITION("auth/partition", "defaultRouteDomain"),
    POLICY("security/firewall/policy", "rules"),
    RULE_LIST("security/firewall/rule-list", "rules"),
    NAT_POLICY("security/nat/policy", "rules"),
    SOURCE_TRANSLATION("security/nat/source-translation", "type", "addresses", "inboundMode"),
    /** Weft creates no static NAT, but reads them because one made by someone else could forward into a VPC. */
    STATIC_NAT("ltm/nat", "originatingAddress", "translationAddress"),
    POOL("ltm/pool", "members"),
    VIRTUAL_ADDRESS("ltm/virtual-address", "address", "mask", "icmpEcho"),
    /** A virtual server. Its {@code rules} are iRules and its {@code policies} traffic policies; either can redirect a connection. */
    LISTENER(
            "ltm/virtual",
            "disabled",
            "destination",
            "source",
            "ipProtocol",
            "vlansEnabled",
            "vlans",
            "trafficMatchingCriteria",
            "fwEnforcedPolicy",
            "securityNatPolicy/policy",
            "sourceAddressTranslation/type",
            "translateAddress",
            "translatePort",
            "ipForward",
            "pool",
            "clonePools",
            "rules",
            "policies",
            "securityLogProfiles");

    private final String collection;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> fields;

    ObjectKind(String collection, String... fields) {
        this.collection = collection;
        this.fields = List.of(fields);
    }

    /** The collection's path below {@code /mgmt/tm}. */
    String collection() {
        return collection;
    }

    List<String> fields() {
        return fields;
    }
}
