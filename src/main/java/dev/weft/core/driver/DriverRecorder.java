package dev.weft.core.driver;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.database.StartupTask;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Records each target's driver at every start. The checks before a start compare the frontend's setting with this
 * record, because another driver would not find the objects that this one created, and would report them as removed.
 */
@Component
class DriverRecorder extends StartupTask {
    private final JdbcClient db;
    private final ApplicationContext context;

    DriverRecorder(JdbcClient db, ApplicationContext context) {
        super(-2);
        this.db = db;
        this.context = context;
    }

    @Override
    protected void prepare() {
        for (String settings : context.getBeanNamesForAnnotation(Driver.class)) {
            Driver driver = requireNonNull(context.findAnnotationOnBean(settings, Driver.class));
            db.sql(
                            "INSERT INTO target_driver VALUES (?, ?) ON CONFLICT (target) DO UPDATE SET driver = excluded.driver")
                    .params(driver.target(), driver.name())
                    .update();
        }
    }
}
