#include "core/base/Json.h"
#include "tests/support/Calls.h"
#include "tests/support/GuardedMcp.h"
#include "tests/support/Program.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"

#include <QDirIterator>
#include <QRegularExpression>

#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// The program with a keychain of its own, which lasts from one run to the next.
struct ProgramWithKeychain : Program {
    ProgramWithKeychain()
    {
        environment.insert(u"XDG_RUNTIME_DIR"_s, scratch.locations().home);
        session.setProcessEnvironment(environment);
        session.start(
            u"dbus-run-session"_s,
            {u"--"_s, u"sh"_s, u"-c"_s,
             uR"(printf pw | gnome-keyring-daemon --unlock --components=secrets >/dev/null; echo "$DBUS_SESSION_BUS_ADDRESS"; read end)"_s});
        waitUntil([this] { return session.canReadLine(); });
        environment.insert(u"DBUS_SESSION_BUS_ADDRESS"_s, QString::fromUtf8(session.readLine().trimmed()));
    }

    ~ProgramWithKeychain()
    {
        session.closeWriteChannel();
        session.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(ProgramWithKeychain)

    /// Runs a command that prints an address to visit, and agrees to it.
    int signIn(const QStringList &arguments, OAuthServer &remote)
    {
        static const QRegularExpression address(uR"(http\S+(?=\n))"_s);
        start(arguments);
        QString printed;
        waitUntil(
            [&] { return (printed += QString::fromUtf8(process.readAllStandardError())).contains(address); });
        remote.agreeTo(QUrl(address.match(printed).captured()));
        return finish();
    }

    /// Returns the files in the home folder, the keychain's too, that hold `text` unencrypted.
    QStringList filesWith(const QByteArray &text) const
    {
        QStringList found;
        for (QDirIterator files(scratch.locations().home, QDir::Files | QDir::Hidden,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            if (QFile file(files.next()); file.open(QIODevice::ReadOnly) && file.readAll().contains(text))
                found.append(file.fileName());
        }
        return found;
    }

    QProcess session;
};

struct PlanRun : ProgramWithKeychain {
    PlanRun()
    {
        scratch.write(
            u"../home/.config/systole/settings.json"_s,
            toJson({{u"providers"_s,
                     QJsonObject{{u"chatgpt"_s, QJsonObject{{u"baseUrl"_s, plan.url().toString()}}}}}}));
        plan.resource = [this](const SseServer::Request &request, const QString &) -> SseServer::Answer {
            if (request.head.startsWith("GET"))
                return {
                    R"({"models": [{"slug": "gpt-6.2-sol", "visibility": "list", "context_window": 500000}]})"};
            heard.append(request);
            return answers.isEmpty() ? SseServer::Answer{sseOf(Api::Responses, {{Text{u"Done."_s}}})}
                                     : answers.takeFirst();
        };
    }

    OAuthServer plan;
    QList<SseServer::Request> heard;
    QList<SseServer::Answer> answers;
};

/// Tests `systole login` and `systole mcp login`, with a real keychain.
class SignInTest : public QObject
{
    Q_OBJECT

private slots:
    void aServersSignInServesLaterRunsAndLeavesNoTokenAround()
    {
        ProgramWithKeychain run;
        GuardedMcp remote;
        run.scratch.write(
            u"../home/.config/systole/mcp.json"_s,
            toJson({{u"mcpServers"_s,
                     QJsonObject{{u"nuts"_s, QJsonObject{{u"url"_s, remote.url().toString()}}}}}}));
        QCOMPARE(run.ask(u"Go"_s), 0);
        VERIFY_CONTAINS(run.errors, u"systole mcp login nuts"_s);
        QVERIFY(remote.authorizations.isEmpty());

        QCOMPARE(run.signIn({u"mcp"_s, u"login"_s, u"nuts"_s}, remote), 0);
        remote.expireTokens();
        QCOMPARE(run.ask(u"Go"_s,
                         {call(u"mcp__nuts__echo"_s, {{u"text"_s, u"headers"_s}}), bashCall(u"env"_s)},
                         {u"--allowedTools=mcp__nuts,Bash"_s}),
                 0);
        VERIFY_CONTAINS(run.results().first(), u"Bearer [hidden]"_s);
        VERIFY_LACKS(run.sent(), u"walnut"_s);
        QCOMPARE(run.filesWith("walnut"), QStringList());

        QCOMPARE(run.run({u"mcp"_s, u"logout"_s, u"nuts"_s}), 0);
        QCOMPARE(run.run({u"config"_s}), 0);
        VERIFY_CONTAINS(run.output.section(u"NOT IN EFFECT"_s, 1), u"nuts: It wants you to sign in"_s);
    }

    void aPlanPaysAfterASignInUnderSystolesOwnName()
    {
        PlanRun run;
        QCOMPARE(run.run({u"-p"_s, u"Go"_s, u"--provider=chatgpt"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"systole login"_s);
        QCOMPARE(run.signIn({u"login"_s}, run.plan), 0);
        VERIFY_CONTAINS(run.output, u"user@example.test"_s);
        const FormFields first = run.plan.authorizations.first();
        QCOMPARE(first[u"agent_name_hint"_s], u"Systole"_s);
        QVERIFY(first[u"redirect_uri"_s].startsWith(u"http://127.0.0.1:"));

        run.plan.expireTokens();
        run.answers = {{sseOf(Api::Responses, {{bashCall(u"env"_s)}})}};
        QCOMPARE(run.run({u"-p"_s, u"Go"_s, u"--output-format=json"_s, u"--allowedTools=Bash"_s}), 0);
        QCOMPARE(run.lines(u"result"_s).first()[u"total_cost_usd"], 0);
        const QJsonObject body = run.heard.last().body;
        QCOMPARE(body[u"input"][1][u"type"], u"additional_tools"_s);
        QVERIFY(!body.contains(u"tools") && !body.contains(u"max_output_tokens"));
        QCOMPARE(body[u"prompt_cache_key"], run.heard.first().body[u"prompt_cache_key"]);
        QVERIFY(!run.heard.last().bytes.contains("walnut"));
        QCOMPARE(run.filesWith("walnut"), QStringList());
        QVERIFY(run.server.requests().isEmpty());

        QCOMPARE(run.run({u"logout"_s}), 0);
        QCOMPARE(run.plan.revokedTokens.size(), 1);
        QCOMPARE(run.signIn({u"login"_s}, run.plan), 0);
        const FormFields second = run.plan.authorizations.last();
        QCOMPARE(second[u"client_id"_s], u"oaiapp_1"_s);
        QCOMPARE(second[u"ext_agent_host_id"_s], first[u"ext_agent_host_id"_s]);
    }

    void thePlansLimitPausesWithoutARetry()
    {
        PlanRun run;
        QCOMPARE(run.signIn({u"login"_s}, run.plan), 0);
        run.answers = {
            {R"({"error": {"code": "subscription_sharing_usage_limit_exceeded", "message": "All used up."}})",
             429}};
        QCOMPARE(run.run({u"-p"_s, u"Go"_s}), 1);
        QCOMPARE(run.heard.size(), 1);
        for (const QString &part : {u"Paused"_s, u"All used up."_s, u"chatgpt.com/settings/usage"_s})
            VERIFY_CONTAINS(run.errors, part);
        run.plan.revokeEverything();
        QCOMPARE(run.run({u"-p"_s, u"Go"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"not signed in"_s);
    }

    void aFaultyIdentityOrNoPlanIsNoSignIn()
    {
        PlanRun run;
        for (const QString &claim : {u"signature"_s, u"iss"_s, u"aud"_s, u"exp"_s, u"nonce"_s}) {
            run.plan.claimChanges = {{claim, 1}};
            QCOMPARE(run.signIn({u"login"_s}, run.plan), 1);
            VERIFY_CONTAINS(run.errors, u"“%1”"_s.arg(claim));
        }
        run.plan.claimChanges = {};
        run.plan.grantedScope = u"openid"_s;
        QCOMPARE(run.signIn({u"login"_s}, run.plan), 1);
        VERIFY_CONTAINS(run.errors, u"does not let Systole use your plan"_s);
        run.plan.grantedScope.reset();
        QCOMPARE(run.signIn({u"login"_s}, run.plan), 0);
        QCOMPARE(run.plan.authorizations.last()[u"prompt"_s], u"consent"_s);
        QCOMPARE(run.plan.registrations, 1);
    }
};

SYSTOLE_TEST(SignInTest)

} // namespace

#include "SignInTest.moc"
