package dev.weft.sandbox;

/** The vendors whose switches the demo site's frontend fabric can have. */
public enum Vendor {
    NDFC("Ethernet1/"),
    NVUE("swp"),
    APSTRA("et-0/0/");

    private final String portPrefix;

    Vendor(String portPrefix) {
        this.portPrefix = portPrefix;
    }

    public String port(int number) {
        return portPrefix + number;
    }
}
