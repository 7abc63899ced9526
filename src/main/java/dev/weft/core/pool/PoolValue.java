package dev.weft.core.pool;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.VlanId;
import dev.weft.platform.site.BorderPair;
import dev.weft.platform.site.ServerNetworks;

/**
 * An ID or address, together with the namespace in which it must be unique. Pools can share a namespace: for example, a
 * VRF's VLAN and a subnet's VLAN are both VLANs of the fabric.
 */
public record PoolValue(String space, long value) {

    static final String VLAN = "vlan";
    static final String VNI = "vni";
    static final String LINK = "link";
    static final String PUBLIC = "public";
    public static final String PKEY = "pkey";
    public static final String MANAGEMENT = "management";
    public static final String MANAGEMENT_SUBNET = "management-subnet";
    static final String POINT_TO_POINT = "point-to-point";
    private static final String TAG = "tag:";
    private static final int SUBNET_BITS = 32 - ServerNetworks.Management.SUBNET_LENGTH;

    public static PoolValue of(VlanId vlan) {
        return new PoolValue(VLAN, vlan.value());
    }

    public static PoolValue of(L2Vni vni) {
        return new PoolValue(VNI, vni.value());
    }

    public static PoolValue of(L3Vni vni) {
        return new PoolValue(VNI, vni.value());
    }

    public static PoolValue of(PKey pkey) {
        return new PoolValue(PKEY, pkey.value());
    }

    /** The /31 that contains this address. */
    public static PoolValue pointToPoint(Ip address) {
        return new PoolValue(POINT_TO_POINT, address.value() / 2);
    }

    /** The tenant's management subnet that contains this address. */
    public static PoolValue managementSubnet(Ip address) {
        return new PoolValue(MANAGEMENT_SUBNET, address.value() >> SUBNET_BITS);
    }

    public static PoolValue publicAddress(Ip address) {
        return new PoolValue(PUBLIC, address.value());
    }

    /** The /30 that contains this address. */
    public static PoolValue link(Ip address) {
        return new PoolValue(LINK, address.value() / 4);
    }

    public static PoolValue tag(BorderPair pair, VlanId tag) {
        return new PoolValue(tagsOf(pair), tag.value());
    }

    static String tagsOf(BorderPair pair) {
        return TAG + pair.name();
    }

    public boolean isVni() {
        return space.equals(VNI);
    }

    public boolean isOn(BorderPair pair) {
        return space.equals(tagsOf(pair));
    }

    public int asInt() {
        return Math.toIntExact(value);
    }

    public Cidr asPointToPoint() {
        return new Cidr(new Ip(value * 2), 31);
    }

    public Cidr asManagementSubnet() {
        return new Cidr(new Ip(value << SUBNET_BITS), ServerNetworks.Management.SUBNET_LENGTH);
    }

    public Cidr asLink() {
        return new Cidr(new Ip(value * 4), 30);
    }

    @Override
    public String toString() {
        return switch (space) {
            case VLAN -> "VLAN " + value;
            case VNI -> "VNI " + value;
            case LINK -> "link " + asLink();
            case PUBLIC -> "public address " + new Ip(value);
            case PKEY -> "PKey " + new PKey(asInt());
            case MANAGEMENT -> "management address " + new Ip(value);
            case MANAGEMENT_SUBNET -> "management subnet " + asManagementSubnet();
            case POINT_TO_POINT -> "link " + asPointToPoint();
            default -> "hand-off tag " + value + " on " + space.substring(TAG.length());
        };
    }
}
