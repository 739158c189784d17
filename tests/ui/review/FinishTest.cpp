#include "tests/support/Calls.h"
#include "tests/ui/review/DraftWindowFixture.h"

#include "ui/composer/PromptEdit.h"
#include "ui/review/CommitDialog.h"
#include "ui/review/ReviewDialog.h"
#include "ui/widgets/Widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests the way from a selection through its check to the commit and the pull request.
class FinishTest : public QObject
{
    Q_OBJECT

    static void waitForText(DraftWindowFixture &fixture, const QString &label, const QString &part)
    {
        waitUntil([&] { return fixture.find<SpanLabel>(label)->text().contains(part); });
    }

    static void proceed(DraftWindowFixture &fixture, const QString &button, const QString &status)
    {
        fixture.find<CommitDialog>()->arm();
        QCOMPARE(fixture.find<QAbstractButton>(u"approve"_s)->text(), button);
        fixture.click(u"approve"_s);
        waitForText(fixture, u"commitStatus"_s, status);
    }

private slots:
    void aCheckGoesStaleAndItsFailureReachesTheModel()
    {
        DraftWindowFixture fixture;
        fixture.scratch.write(u"test.sh"_s,
                              "grep -c '[a-z]' a.txt | grep -v 1 || { echo half done; exit 3; }\n");
        fixture.work(u"sed -i 's/1/one/; s/7/seven/' a.txt; sh test.sh | tail -1"_s);
        fixture.review();
        waitUntil([&fixture] { return fixture.find<QLineEdit>(u"checkCommand"_s)->text() == u"sh test.sh"; });
        fixture.type(u"t"_s);
        waitForText(fixture, u"checkStatus"_s, u"Passed"_s);
        fixture.type(u"r"_s);
        waitForText(fixture, u"checkStatus"_s, u"Stale"_s);
        fixture.type(u"a"_s);
        QVERIFY(fixture.find<SpanLabel>(u"checkStatus"_s)->text().startsWith(u"Passed"));

        fixture.type(u"rt"_s);
        waitForText(fixture, u"checkStatus"_s, u"Failed with exit code 3"_s);
        QCOMPARE(fixture.find<QPlainTextEdit>(u"checkOutput"_s)->toPlainText(), u"half done"_s);
        fixture.server.say(u"I see."_s);
        fixture.click(u"sendFailure"_s);
        fixture.waitForChat(u"I see."_s);
        QVERIFY(fixture.lastRequest().contains("half done\\nExit code 3")
                && fixture.lastRequest().contains("left out: a.txt:1"));
        QVERIFY(fixture.visible<ReviewDialog>());
    }

    void theNextReviewWaitsWhileACommitIsShown()
    {
        WindowFixture fixture;
        fixture.scratch.shell(u"git init -qb main"_s);
        fixture.restart();
        int turns = 0;
        fixture.server.route = [&turns](const SseServer::Request &request) -> SseServer::Answer {
            if (request.source() != u"main")
                return {.status = 404};
            ++turns;
            return {.body = sse({{writeCall(QString::number(turns), u"text\n"_s)}}),
                    .holdAt = turns == 2 ? 0 : -1};
        };
        // No dialog opens by itself just after a key press, so the prompt is not typed.
        fixture.find<PromptEdit>()->setPlainText(u"Go"_s);
        emit fixture.find<PromptEdit>()->submitted();
        fixture.find<ReviewDialog>()->arm();
        fixture.waitForKeyboard(fixture.find<ReviewDialog>());
        fixture.press(Qt::Key_Return, Qt::ControlModifier | Qt::AltModifier);
        auto *commit = fixture.find<CommitDialog>();
        waitUntil([&turns] { return turns == 2; });
        // A window manager may leave the main window active for a moment.
        commit->parentWidget()->activateWindow();
        fixture.waitForKeyboard(commit->parentWidget()->window());
        fixture.server.release();
        fixture.find<QWidget>(u"attentionBar"_s);
        QVERIFY(std::ranges::none_of(commit->parentWidget()->findChildren<ReviewDialog *>(),
                                     &QWidget::isVisible));
    }

    void aCommitOutlastsAFailedHookAndLeadsToAPullRequest()
    {
        DraftWindowFixture fixture;
        fixture.scratch.write(u"../outside/gh"_s, "#!/bin/sh\necho \"https://example.com/$1/$2\"\n");
        fixture.scratch.shell(
            u"git init -qb main; git config user.name T; git config user.email t@example.com; git add .; git "
            u"commit -qm start; "
            "git init -q --bare ../outside/hub; git remote add origin ../outside/hub; "
            "printf '#!/bin/sh\\necho lint says no; exit 1\\n' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit ../outside/gh"_s);
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        qputenv("PATH", QByteArray(QFile::encodeName(fixture.scratch.path(u"../outside"_s)) + ':' + path));
        fixture.restart();
        fixture.click(u"mode-draft"_s);
        fixture.work(u"sed -i 's/1/one/; s/7/seven/' a.txt"_s);
        fixture.review();
        fixture.server.say(u"Spell out seven"_s);
        fixture.type(u"r"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier | Qt::AltModifier);
        auto *message = fixture.find<QPlainTextEdit>(u"commitMessage"_s);
        waitUntil([message] { return message->toPlainText() == u"Spell out seven"; });
        fixture.waitForKeyboard(message->window());
        fixture.type(u"docs: "_s);
        fixture.press(Qt::Key_Tab);
        fixture.type(u"topic"_s);
        proceed(fixture, u"Commit on topic"_s, u"Nothing was committed"_s);
        QCOMPARE(fixture.find<QPlainTextEdit>(u"gitOutput"_s)->toPlainText(), u"lint says no"_s);

        fixture.press(Qt::Key_Escape);
        fixture.scratch.shell(u"rm .git/hooks/pre-commit"_s);
        fixture.choose(u"Finish the Commit…"_s);
        proceed(fixture, u"Try again"_s, u"docs: Spell out seven"_s);
        proceed(fixture, u"Push topic to origin"_s, u"Pushed"_s);
        proceed(fixture, u"Open a pull request with gh"_s, u"is open."_s);
        QCOMPARE(fixture.find<QPlainTextEdit>(u"gitOutput"_s)->toPlainText(),
                 u"https://example.com/pr/create"_s);
        QCOMPARE(fixture.scratch.shell(u"git -C ../outside/hub show topic:a.txt"_s).simplified(),
                 u"1 2 3 4 5 6 seven"_s);
    }
};

SYSTOLE_TEST(FinishTest)

} // namespace

#include "FinishTest.moc"
