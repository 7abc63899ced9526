package dev.weft.fabric.nvue;

import dev.weft.fabric.Fabric;
import dev.weft.fabric.FabricDriver;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** A driver for each fabric whose switches run NVUE. */
@Configuration(proxyBeanMethods = false)
class NvueDrivers {
    private final Binder settings;

    NvueDrivers(Environment environment) {
        this.settings = Binder.get(environment);
    }

    @Bean
    @ConditionalOnProperty(name = "weft.frontend.driver", havingValue = "nvue")
    FabricDriver frontendNvue() {
        return driver(Fabric.FRONTEND);
    }

    @Bean
    @ConditionalOnProperty("weft.backend.nvue.username")
    FabricDriver backendNvue() {
        return driver(Fabric.BACKEND);
    }

    @Bean
    @ConditionalOnProperty("weft.storage.nvue.username")
    FabricDriver storageNvue() {
        return driver(Fabric.STORAGE);
    }

    private FabricDriver driver(Fabric fabric) {
        BindHandler strict = new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
        return new NvueDriver(
                fabric,
                settings.bindOrCreate("weft." + fabric.target() + ".nvue", Bindable.of(NvueSettings.class), strict));
    }
}
