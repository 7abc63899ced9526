package dev.weft.workflow;

import dev.weft.platform.database.IndexScans;
import java.util.ArrayList;
import java.util.List;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.interceptor.Command;
import org.camunda.bpm.engine.impl.interceptor.CommandInterceptor;
import org.springframework.stereotype.Component;

/** Applies {@link IndexScans} to every engine command, and so to the engine's tables and to the steps of flows. */
@Component
class IndexScanPlugin extends AbstractProcessEnginePlugin {

    private final IndexScans indexScans;

    IndexScanPlugin(IndexScans indexScans) {
        this.indexScans = indexScans;
    }

    /** The "post" interceptors run inside the command's transaction. */
    @Override
    public void preInit(ProcessEngineConfigurationImpl engine) {
        engine.setCustomPostCommandInterceptorsTxRequired(new ArrayList<>(List.of(new Interceptor())));
        engine.setCustomPostCommandInterceptorsTxRequiresNew(new ArrayList<>(List.of(new Interceptor())));
    }

    private final class Interceptor extends CommandInterceptor {

        @Override
        public <T> T execute(Command<T> command) {
            indexScans.preferInThisTransaction();
            return next.execute(command);
        }
    }
}
