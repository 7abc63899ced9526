package dev.weft.workflow;

import org.camunda.bpm.engine.spring.ApplicationContextElResolver;
import org.camunda.bpm.engine.spring.SpringExpressionManager;
import org.camunda.bpm.impl.juel.jakarta.el.CompositeELResolver;
import org.camunda.bpm.impl.juel.jakarta.el.ELResolver;
import org.springframework.context.ApplicationContext;

/** Looks a model's names up among the beans before the variables, which would have to be loaded and could hide a bean. */
final class BeanFirstExpressionManager extends SpringExpressionManager {

    BeanFirstExpressionManager(ApplicationContext context) {
        super(context, null);
    }

    @Override
    protected ELResolver createElResolver() {
        CompositeELResolver all = new CompositeELResolver();
        all.add(new ApplicationContextElResolver(applicationContext));
        all.add(super.createElResolver());
        return all;
    }
}
