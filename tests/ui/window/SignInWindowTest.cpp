#include "core/base/Json.h"
#include "tests/support/GuardedMcp.h"
#include "tests/support/Wire.h"
#include "tests/ui/WindowFixture.h"
#include "ui/approvals/ElicitationDialog.h"
#include "ui/window/SessionView.h"

#include <QAbstractButton>
#include <QDesktopServices>
#include <QLabel>
#include <QLineEdit>
#include <QRadioButton>
#include <QTreeWidget>

#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests signing in, servers' forms and the page of what is in effect, in the window.
class SignInWindowTest : public QObject
{
    Q_OBJECT

public slots:
    void openUrl(const QUrl &url) { m_opened = url; }

private slots:
    void init() { QDesktopServices::setUrlHandler(u"http"_s, this, "openUrl"); }
    void cleanup() { QDesktopServices::unsetUrlHandler(u"http"_s); }

    void aServerIsSignedInToFromItsPageAndAgainForACall()
    {
        GuardedMcp remote;
        WindowFixture fixture;
        useServer(fixture, {{u"url"_s, remote.url().toString()}}, McpStatus::State::NeedsSignIn);
        fixture.send(u"/mcp"_s);
        fixture.click(u"signInToServer"_s);
        remote.agreeTo(openedAddress());
        fixture.find<QAbstractButton>(u"signOutOfServer"_s);
        fixture.find<QDialog>()->close();

        fixture.focusPrompt();
        remote.resource = [inner = remote.resource](SseServer::Request request, const QString &scope) {
            // The scripted "touch" would write into this process's folder.
            QJsonObject params = request.body.value(u"params").toObject();
            if (scope.contains(u"write") && params.contains(u"name"))
                params.insert(u"name", u"echo"_s);
            request.body.insert(u"params", params);
            return inner(request, scope);
        };
        fixture.server.say({{call(u"mcp__nuts__touch"_s, {{u"text"_s, u"allowed"_s}})}});
        fixture.server.say(u"Touched."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        QVERIFY(m_opened.isEmpty());
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        remote.agreeTo(openedAddress());
        fixture.waitForChat(u"Touched."_s);
        QCOMPARE(fixture.server.requests().last().results().last(), u"ALLOWED"_s);
    }

    void aServersFormIsCheckedAndSent_data()
    {
        QTest::addColumn<QString>("behaviour");
        QTest::newRow("asks in its result") << u"modern"_s;
        QTest::newRow("asks with a request") << u"legacy"_s;
    }

    void aServersFormIsCheckedAndSent()
    {
        QFETCH(const QString, behaviour);
        WindowFixture fixture;
        useServer(fixture, ScriptedMcp::entry(behaviour), McpStatus::State::Ready);
        fixture.server.say({{call(u"mcp__nuts__echo"_s, {{u"text"_s, u"form"_s}})}});
        fixture.server.say(u"Ordered."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        auto *dialog = fixture.find<ElicitationDialog>();
        const auto *send = fixture.find<QAbstractButton>(u"approve"_s);
        QVERIFY(!send->isEnabled());
        fixture.type(u"12"_s);
        QVERIFY(!send->isEnabled());
        fixture.press(Qt::Key_Backspace);
        dialog->findChildren<QRadioButton *>().last()->click();
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.waitForChat(u"Ordered."_s);
        QCOMPARE(fixture.server.requests().last().results().last(),
                 uR"({"action":"accept","content":{"amount":1,"note":"none","salted":false}})"_s);

        fixture.server.say({{call(u"mcp__nuts__echo"_s, {{u"text"_s, u"form"_s}})}});
        fixture.focusPrompt();
        fixture.send(u"Again"_s);
        fixture.openDecision();
        fixture.find<ElicitationDialog>()->close();
        fixture.focusPrompt();
        fixture.press(Qt::Key_Escape);
        fixture.waitUntilIdle();
        waitUntil([&fixture] { return !fixture.visible<QWidget>(u"attentionBar"_s); });
    }

    void theWelcomePageSignsInToAPlanAndTheStatusBarSaysThatItPays()
    {
        OAuthServer plan;
        plan.resource = [](const SseServer::Request &request, const QString &) -> SseServer::Answer {
            if (request.head.startsWith("GET"))
                return {
                    R"({"models": [{"slug": "hidden", "visibility": "hide"}, {"slug": "gpt-6-luna", "visibility": "list"}]})"};
            return {sseOf(Api::Responses, {{Text{u"I am %1."_s.arg(request.body[u"model"].toString())}}})};
        };
        WindowFixture fixture(u""_s);
        fixture.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            toJson({{u"providers"_s,
                     QJsonObject{{u"chatgpt"_s, QJsonObject{{u"baseUrl"_s, plan.url().toString()}}}}}}));
        fixture.restart();
        fixture.click(u"chatgptCard"_s);
        fixture.click(u"signIn"_s);
        plan.agreeTo(openedAddress(),
                     {{u"error"_s, u"access_denied"_s}, {u"error_description"_s, u"<b>No</b> plan"_s}});
        const auto *state = fixture.find<QLabel>(u"signInState"_s);
        waitUntil([state] { return state->text().contains(u"<b>No</b> plan"); });
        fixture.click(u"signIn"_s);
        plan.agreeTo(openedAddress());
        VERIFY_CONTAINS(fixture.find<QLabel>(u"connectionOutcome"_s)->text(), u"1 model"_s);
        VERIFY_CONTAINS(state->text(), u"user@example.test"_s);
        fixture.click(u"openFolder"_s);
        fixture.focusPrompt();
        fixture.send(u"Who?"_s);
        fixture.waitForChat(u"I am gpt-6-luna."_s);
        waitUntil([&fixture] {
            return fixture.find<QAbstractButton>(u"gauge"_s)
                ->accessibleName()
                .contains(u"Using ChatGPT plan");
        });
    }

    void aPageShowsWhatIsInEffectAndWhatIsNot()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"AGENTS.md"_s, "Be brief.");
        fixture.scratch.write(u".claude/settings.json"_s, R"({"statusLine": {}})");
        fixture.send(u"/config"_s);
        auto *tree = fixture.find<QTreeWidget>(u"setUp"_s);
        waitUntil([tree] { return tree->topLevelItemCount() > 0; });
        VERIFY_CONTAINS(tree->topLevelItem(0)->child(0)->text(0), u"AGENTS.md"_s);
        fixture.click(u"notInEffect"_s);
        tree->setCurrentItem(tree->topLevelItem(0)->child(0));
        QCOMPARE(fixture.find<QLabel>(u"setUpDetails"_s)->text(),
                 u".claude/settings.json:1\nSystole does not take this setting from another agent's file."_s);
    }

private:
    QUrl openedAddress()
    {
        waitUntil([this] { return !m_opened.isEmpty(); });
        return std::exchange(m_opened, {});
    }

    static void useServer(WindowFixture &fixture, const QJsonObject &entry, McpStatus::State state)
    {
        fixture.scratch.write(u"../home/.config/systole/mcp.json"_s,
                              toJson({{u"mcpServers"_s, QJsonObject{{u"nuts"_s, entry}}}}));
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              R"({"permissions": {"allow": ["mcp__nuts"]}})");
        fixture.restart();
        const auto *session = fixture.find<SessionView>();
        waitUntil([=] { return session->status().servers.value(0).state == state; });
    }

    QUrl m_opened;
};

SYSTOLE_TEST(SignInWindowTest)

} // namespace

#include "SignInWindowTest.moc"
