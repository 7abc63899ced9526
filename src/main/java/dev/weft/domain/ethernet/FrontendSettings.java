package dev.weft.domain.ethernet;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Which driver the frontend fabric has. Each driver has its own settings below this prefix. */
@ConfigurationProperties("weft.frontend")
public record FrontendSettings(@DefaultValue("ndfc") String driver) {}
