package dev.corridor.hub;

import dev.corridor.api.ApiHttpComponent;
import dev.corridor.api.AuditApi;
import dev.corridor.api.BatchesApi;
import dev.corridor.api.DecisionsApi;
import dev.corridor.api.DescriptionsApi;
import dev.corridor.api.DeskApi;
import dev.corridor.api.FilesApi;
import dev.corridor.api.ImportsApi;
import dev.corridor.api.PaymentsApi;
import dev.corridor.api.ReconciliationsApi;
import dev.corridor.api.Requests;
import dev.corridor.api.WebhooksApi;
import dev.corridor.config.CurrentSettings;
import dev.corridor.config.Settings;
import dev.corridor.deadletter.Cancellations;
import dev.corridor.deadletter.Proposals;
import dev.corridor.desk.Cases;
import dev.corridor.desk.PaymentFinder;
import dev.corridor.desk.StatusQueries;
import dev.corridor.format.BankMessageCodec;
import dev.corridor.http.ProblemErrorController;
import dev.corridor.intake.file.BatchIntake;
import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.alerts.AlertRepository;
import dev.corridor.ledger.audit.AuditTrail;
import dev.corridor.ledger.batches.BatchRepository;
import dev.corridor.ledger.batches.ImportRepository;
import dev.corridor.ledger.cluster.OtherNodes;
import dev.corridor.ledger.decisions.DecisionRepository;
import dev.corridor.ledger.decisions.DecisionResults;
import dev.corridor.ledger.lanes.EarlyWebhooks;
import dev.corridor.ledger.query.Backlog;
import dev.corridor.ledger.query.DeadLetterRepository;
import dev.corridor.ledger.query.PaymentRepository;
import dev.corridor.ledger.statements.ReconciliationRepository;
import dev.corridor.payment.policy.Correspondents;
import dev.corridor.reports.BankReportProcessor;
import dev.corridor.reports.BankWebhooks;
import dev.corridor.reports.DailyProof;
import dev.corridor.reports.Reconciliation;
import dev.corridor.reports.ReconciliationRecorder;
import dev.corridor.security.ApiAccess;
import dev.corridor.security.OpenId;
import dev.corridor.source.Sources;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.transaction.support.TransactionTemplate;

@Configuration(proxyBeanMethods = false)
@Import(DescriptionsApi.class)
class ApiBeans {

    @Bean("platform-http")
    ApiHttpComponent entrances(Settings settings) {
        return new ApiHttpComponent(settings.http().port());
    }

    @Bean
    @ConditionalOnWebApplication
    SecurityFilterChain access(HttpSecurity http, CurrentSettings currentSettings, OpenId openId) {
        return ApiAccess.rules(http, currentSettings::users, openId);
    }

    @Bean
    OpenId openId(CurrentSettings currentSettings) {
        return new OpenId(currentSettings);
    }

    @Bean
    ProblemErrorController errorPage() {
        return new ProblemErrorController();
    }

    @Bean
    Requests requests() {
        return new Requests();
    }

    @Bean
    PaymentsApi paymentsApi(
            PaymentRepository payments,
            DeadLetterRepository deadLetters,
            Cancellations cancellations,
            PaymentFinder finder,
            StatusQueries queries,
            Backlog backlog,
            DecisionRepository decisions) {
        return new PaymentsApi(payments, deadLetters, cancellations, finder, queries, backlog, decisions);
    }

    @Bean
    DecisionsApi decisionsApi(
            Proposals proposals, DecisionRepository decisions, DecisionResults results, Ledger ledger) {
        return new DecisionsApi(proposals, decisions, results, ledger);
    }

    @Bean
    BatchesApi batchesApi(BatchIntake intake, BatchRepository batches, Sources sources, OtherNodes otherNodes) {
        return new BatchesApi(intake, batches, sources, otherNodes);
    }

    @Bean
    ImportsApi importsApi(Settings settings, Sources sources, JdbcClient jdbc, TransactionTemplate transactions) {
        return new ImportsApi(settings.bank().bic(), sources, new ImportRepository(jdbc, transactions));
    }

    @Bean
    FilesApi filesApi(BatchesApi batches, Reconciliation reconciliation, ReconciliationRecorder recorder) {
        return new FilesApi(batches, reconciliation, recorder);
    }

    @Bean
    ReconciliationsApi reconciliationsApi(ReconciliationRepository reconciliations, DailyProof proof) {
        return new ReconciliationsApi(reconciliations, proof);
    }

    @Bean
    BankWebhooks bankWebhooks(
            Ledger ledger, PaymentRepository payments, JdbcClient jdbc, Correspondents correspondents) {
        return new BankWebhooks(ledger, payments, new EarlyWebhooks(jdbc), correspondents);
    }

    @Bean
    WebhooksApi webhooksApi(
            CurrentSettings settings, BankMessageCodec codec, BankWebhooks webhooks, BankReportProcessor reports) {
        return new WebhooksApi(settings, codec, webhooks, reports);
    }

    @Bean
    AuditApi auditApi(AuditTrail audit) {
        return new AuditApi(audit);
    }

    @Bean
    DeskApi deskApi(DeadLetterRepository deadLetters, AlertRepository alerts, Cases cases) {
        return new DeskApi(deadLetters, alerts, cases);
    }

    /** Timing each of the security filters would take a fifth of a request's time. */
    @Bean
    SecurityObservationSettings securityObservations() {
        return SecurityObservationSettings.noObservations();
    }
}
