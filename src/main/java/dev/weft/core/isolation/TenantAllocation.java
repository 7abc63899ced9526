package dev.weft.core.isolation;

import java.util.Optional;

/** A value that a domain allocates to a tenant as a whole, such as its InfiniBand PKey. Offboarding releases it. */
public interface TenantAllocation {

    /** The name under which the value is stored and shown in the API, such as "pkey". It must never change. */
    String key();

    Optional<String> valueFor(String tenant);

    /** Names the value for a person, such as "PKey 0x0100". */
    String describe(String value);

    /**
     * Reads the device, and says what still uses the value and how to remove that. Empty if nothing does.
     *
     * @throws DeviceUnavailable if the device cannot be read
     */
    Optional<String> remainingUse(String value);

    /** Frees the tenant's value. It is called only after {@link #remainingUse} was empty, and may run twice. */
    void release(String tenant);

    /**
     * Takes the value from a tenant whose adopted servers Weft stops managing. The device still uses the value, so it must
     * not be handed out again.
     */
    void abandon(String tenant);
}
