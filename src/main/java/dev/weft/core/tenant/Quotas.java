package dev.weft.core.tenant;

import dev.weft.platform.net.InvalidValue;
import org.jspecify.annotations.Nullable;

/**
 * The most resources of each kind that a tenant or a project may have. A quota that is omitted when a tenant is created
 * gets the site's default.
 */
public record Quotas(
        @Nullable Integer vpcs,
        @Nullable Integer subnets,
        @Nullable Integer instances,
        @Nullable Integer publicAddresses) {

    static final Quotas NONE = new Quotas(null, null, null, null);

    public Quotas {
        checkCount(vpcs, "vpcs");
        checkCount(subnets, "subnets");
        checkCount(instances, "instances");
        checkCount(publicAddresses, "publicAddresses");
    }

    private static void checkCount(@Nullable Integer count, String field) {
        if (count != null && count < 0) {
            throw new InvalidValue(field, count + " is negative; a quota is 0 or more");
        }
    }

    /** Returns these quotas, with each missing one taken from {@code others}. */
    Quotas or(Quotas others) {
        return new Quotas(
                vpcs == null ? others.vpcs : vpcs,
                subnets == null ? others.subnets : subnets,
                instances == null ? others.instances : instances,
                publicAddresses == null ? others.publicAddresses : publicAddresses);
    }
}
