#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"
#include "tests/ui/WindowFixture.h"
#include "ui/composer/ModelMenu.h"
#include "ui/widgets/MessageDialog.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

/// An OpenAI-compatible server with two models.
struct OtherServer : SseServer {
    OtherServer()
    {
        setPage("/v1/models", "{'data': [{'id': 'qwen', 'max_model_len': 32000}, {'id': '<b>llama</b>'}]}");
    }
    void answer(const QString &text) { add({sseOf(Api::ChatCompletions, {{Text{text}}})}); }
};

/// Activates `window`, as a window manager would after the window above it has closed.
void activate(WindowFixture &fixture, QWidget *window)
{
    QCoreApplication::processEvents();
    window->activateWindow();
    fixture.waitForKeyboard(window);
}

void fill(WindowFixture &fixture, const QString &field, const QString &text)
{
    auto *edit = fixture.find<QLineEdit>(field);
    edit->setFocus();
    edit->selectAll();
    QTest::keyClicks(edit, text);
}

void pickFromMenu(WindowFixture &fixture, const QString &button, const QString &entry)
{
    fixture.click(button);
    auto *menu = fixture.find<QMenu>();
    const QList<QAction *> actions = menu->actions();
    menu->setActiveAction(*std::ranges::find(actions, entry, &QAction::text));
    QTest::keyClick(menu, Qt::Key_Return);
}

void pickModel(WindowFixture &fixture, const QString &picker, const QString &typed, const QString &expected)
{
    fixture.click(picker);
    auto *filter = fixture.find<QLineEdit>(u"modelFilter"_s);
    auto *list = fixture.find<QListWidget>(u"models"_s);
    QTest::keyClicks(filter, typed);
    waitUntil([&] { return list->currentItem() && list->currentItem()->text() == expected; });
    QTest::keyClick(filter, Qt::Key_Return);
    activate(fixture, fixture.find<QWidget>(picker)->window());
}

void openProviders(WindowFixture &fixture)
{
    fixture.choose(u"Providers and Keys…"_s);
    fixture.waitForKeyboard(fixture.find<QWidget>(u"providerList"_s)->window());
}

void closeSettings(WindowFixture &fixture)
{
    fixture.click(u"dismiss"_s);
    QVERIFY(waitFor(fixture.backend.readSettings({})));
    fixture.focusPrompt();
}

void addProvider(WindowFixture &fixture, const QString &name, const SseServer &server)
{
    pickFromMenu(fixture, u"addProvider"_s, u"Another server…"_s);
    auto *dialog = fixture.find<MessageDialog>();
    fixture.waitForKeyboard(dialog);
    fixture.send(name);
    activate(fixture, fixture.find<QWidget>(u"providerList"_s)->window());
    fill(fixture, u"address"_s, server.url().toString() + u"/v1/"_s);
}

class ProvidersTest : public QObject
{
    Q_OBJECT

private slots:
    void theFirstRunCanBeLocalWithoutAKey()
    {
        WindowFixture fixture{QString()};
        OtherServer local;
        fixture.click(u"otherCard"_s);
        QCOMPARE(fixture.find<QLineEdit>(u"address"_s)->text(), u"http://localhost:11434"_s);
        fill(fixture, u"address"_s, local.url().authority());
        fixture.click(u"testConnection"_s);
        VERIFY_CONTAINS(fixture.find<QLabel>(u"connectionOutcome"_s)->text(), u"listed 2 model"_s);
        QCOMPARE(fixture.find<QAbstractButton>(u"modelPicker"_s)->text(), u"qwen"_s);
        fixture.click(u"openFolder"_s);
        fixture.focusPrompt();

        local.answer(u"Hello."_s);
        fixture.send(u"Hi"_s);
        fixture.waitForChat(u"Hello."_s);
        VERIFY_CONTAINS(fixture.find<QWidget>(u"gauge"_s)->accessibleName(),
                        u"/ 32k | Cache hit 75% | Cost unknown"_s);
        QVERIFY(fixture.server.requests().isEmpty() && local.sideRequests().isEmpty());

        fixture.restart();
        QCOMPARE(fixture.find<QAbstractButton>(u"modelPicker"_s)->text(), u"Ollama · qwen"_s);
    }

    void aProviderIsAddedAndTheConversationMovesThere()
    {
        WindowFixture fixture;
        OtherServer work;
        fixture.converse(u"Remember quince"_s, u"Noted."_s);
        openProviders(fixture);
        addProvider(fixture, u"At work"_s, work);
        fill(fixture, u"apiKey"_s, u" sk-for-work "_s);
        closeSettings(fixture);

        fixture.waitForChat(u"for this run only"_s);
        fixture.send(u"/model"_s);
        fixture.waitForChat(u"At work"_s);
        pickModel(fixture, u"modelPicker"_s, u"work llam"_s, u"<b>llama</b>"_s);
        fixture.click(u"modelPicker"_s);
        fixture.click(u"highEffort"_s);
        fixture.find<ModelMenu>()->close();
        fixture.focusPrompt();
        work.answer(u"Quince."_s);
        fixture.send(u"What was it?"_s);
        fixture.waitForChat(u"Quince."_s);

        const SseServer::Request sent = work.requests().last();
        QCOMPARE(historyOf(sent.body).join(u" | "),
                 u"user:Remember quince | model:Noted. | user:What was it?"_s);
        QCOMPARE(sent.body[u"reasoning_effort"].toString(), u"high"_s);
        QVERIFY(sent.head.contains("Bearer sk-for-work\r\n") && !sent.head.contains("sk-scripted"));
        QCOMPARE(fixture.find<QAbstractButton>(u"modelPicker"_s)->text(), u"At work · <b>llama</b> · High"_s);
        QVERIFY(!fixture.scratch.read(u"../home/.config/systole/settings.json"_s).contains("sk-for"));

        fixture.waitUntilIdle();
        fixture.send(u"/model anthropic opus"_s);
        fixture.converse(u"And now?"_s, u"Still quince."_s);
        QCOMPARE(fixture.server.requests().last().body[u"model"].toString(), u"claude-opus-5-6"_s);
    }

    void fastModeShowsItsPriceAndFallsBack()
    {
        WindowFixture fixture;
        fixture.send(u"/model claude-opus-5-5"_s);
        fixture.waitForChat(u"Opus 5.5"_s);
        fixture.click(u"modelPicker"_s);
        auto *fast = fixture.find<QAbstractButton>(u"fastMode"_s);
        VERIFY_CONTAINS(fast->accessibleDescription(), u"$8 in, $40 out"_s);
        fast->click();
        fixture.find<ModelMenu>()->close();
        fixture.focusPrompt();
        fixture.server.refuse(429, {}, "retry-after: 200\r\n");
        fixture.converse(u"Hurry"_s, u"Done."_s);
        QCOMPARE(fixture.server.requests().first().body[u"speed"].toString(), u"fast"_s);
        QVERIFY(!fixture.server.requests().last().body.contains(u"speed"));
        fixture.waitForChat(u"runs at normal speed and price"_s);
    }

    void theDoctorTalksToTheModelOnlyWhenAsked()
    {
        WindowFixture fixture{QString()};
        OtherServer local;
        fixture.click(u"otherCard"_s);
        fill(fixture, u"address"_s, local.url().authority());
        fixture.click(u"testConnection"_s);
        fixture.click(u"doctor"_s);
        const auto reportHas = [&fixture](const QString &text) {
            fixture.find<QAbstractButton>(u"copyReport"_s)->click();
            return QGuiApplication::clipboard()->text().contains(text);
        };
        waitUntil([&] { return reportHas(u"ok       Sandbox"_s); });
        QVERIFY(local.requests().isEmpty());
        local.answer(u"I will not call anything."_s);
        fixture.click(u"playConversation"_s);
        waitUntil([&] { return reportHas(u"FAILED   Tool call"_s); });
    }

    void aKeyDoesNotFollowToAnotherAddress()
    {
        WindowFixture fixture;
        const OtherServer first;
        const OtherServer second;
        openProviders(fixture);
        addProvider(fixture, u"mine"_s, first);
        fill(fixture, u"apiKey"_s, u"sk-for-the-first"_s);
        fixture.click(u"testConnection"_s);
        fixture.find<QLabel>(u"connectionOutcome"_s);
        QVERIFY(first.visits().last().head.contains("sk-for-the-first"));

        fill(fixture, u"address"_s, second.url().toString());
        fixture.click(u"testConnection"_s);
        fixture.find<QLabel>(u"connectionOutcome"_s);
        QVERIFY(!second.visits().last().head.contains("sk-"));
    }

    void aPublicListDoesNotPassAWrongKey()
    {
        WindowFixture fixture;
        SseServer llama;
        llama.setPage("/v1/models", "{'data': [{'id': 'a.gguf', 'owned_by': 'llamacpp'}]}");
        llama.setPage("/props", "{'error': {'message': 'Invalid API Key'}}", 401);
        openProviders(fixture);
        addProvider(fixture, u"mine"_s, llama);
        fixture.press(Qt::Key_Return);
        VERIFY_CONTAINS(fixture.find<QLabel>(u"connectionOutcome"_s)->text(), u"The API key was refused"_s);
    }

    void aProvidersSettingsAreSavedAndRemoved()
    {
        WindowFixture fixture;
        const OtherServer server;
        const auto saved = [&fixture] { return waitFor(fixture.backend.readSettings({})).value(); };
        openProviders(fixture);
        addProvider(fixture, u"mine"_s, server);
        pickModel(fixture, u"providerModel"_s, {}, u"qwen"_s);
        pickModel(fixture, u"smallModel"_s, u"tiny"_s, u"Use “tiny”"_s);
        fixture.click(u"responsesApi"_s);
        fixture.click(u"makeDefault"_s);
        fill(fixture, u"contextWindow"_s, u"24000"_s);
        fixture.click(u"generalPage"_s);
        waitUntil([&fixture] {
            return fixture.find<QAbstractButton>(u"defaultModel"_s)->text() == u"mine · qwen";
        });
        const Provider mine = saved().chosenProvider();
        QCOMPARE(QStringList({mine.name, mine.model, mine.smallModel}).join(u' '), u"mine qwen tiny"_s);
        QCOMPARE(mine.api, Api::Responses);
        QCOMPARE(mine.contextWindow, 24'000);

        pickModel(fixture, u"defaultModel"_s, u"opus"_s, u"Opus 5.6"_s);
        fixture.click(u"providersPage"_s);
        waitUntil([&fixture] { return fixture.find<QWidget>(u"removeProvider"_s)->isEnabled(); });
        fixture.click(u"removeProvider"_s);
        auto *question = fixture.find<MessageDialog>();
        question->arm();
        QTest::mouseClick(fixture.find<QAbstractButton>(u"confirm"_s, question), Qt::LeftButton);
        QVERIFY(!findProvider(saved().providers, u"mine"_s));
        QCOMPARE(saved().chosenProvider().model, u"claude-opus-5-6"_s);
    }

    void clearingKeepsTheProvider()
    {
        WindowFixture fixture;
        OtherServer local;
        QVERIFY(waitFor(fixture.backend.saveSetting(
            UserSetting::provider({}, {.name = u"vllm"_s, .baseUrl = local.url()}))));
        fixture.send(u"/model vllm qwen"_s);
        fixture.waitForChat(u"The model is now qwen"_s);
        fixture.send(u"/clear"_s);
        waitUntil([&fixture] { return fixture.chatText().isEmpty(); });
        fixture.focusPrompt();
        local.answer(u"Hello."_s);
        fixture.send(u"Hi"_s);
        fixture.waitForChat(u"Hello."_s);
        QVERIFY(fixture.server.requests().isEmpty());
    }

    void aProviderWithoutAKeyIsSentNothing()
    {
        const OtherServer keyless;
        WindowFixture fixture;
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              QByteArray(R"({"providers": {"deepseek": {"baseUrl": "URL"}}})")
                                  .replace("URL", keyless.url().toEncoded()));
        fixture.restart();
        fixture.send(u"/model deepseek"_s);
        fixture.send(u"Secret"_s);
        fixture.waitForChat(u"There is no API key for this provider"_s);
        waitUntil([&fixture] { return fixture.promptText() == u"Secret"; });
        QCOMPARE(keyless.requests().size() + keyless.sideRequests().size() + fixture.server.requests().size(),
                 0);
    }

    void openAisVariablesAloneOpenTheWindowReady()
    {
        const Scratch scratch;
        const OtherServer server;
        const QJsonObject address{{u"baseUrl"_s, server.url().toString()}};
        const QJsonObject providers{{u"openai"_s, address}, {u"openai-compatible"_s, address}};
        SystemBackend backend(
            {.locations = scratch.locations(), .overrides = {.environment = {{u"providers"_s, providers}}}});
        MainWindow window(backend, waitFor(backend.readSettings({})).value(), scratch.locations());
        window.start({.folder = scratch.root()});
        waitUntil([&window] {
            const auto *picker = window.findChild<QAbstractButton *>(u"modelPicker"_s);
            return picker && picker->text().endsWith(u"qwen");
        });
        QVERIFY(window.findChild<QPlainTextEdit *>(u"prompt"_s));
    }

    void aProviderCannotGoWithoutAName()
    {
        WindowFixture fixture;
        openProviders(fixture);
        pickFromMenu(fixture, u"addProvider"_s, u"Another server…"_s);
        fixture.waitForKeyboard(fixture.find<MessageDialog>());
        fixture.press(Qt::Key_Return);
        QVERIFY(fixture.visible<MessageDialog>());
        QVERIFY(!fixture.find<QWidget>(u"confirm"_s)->isEnabled());
    }
};

SYSTOLE_TEST(ProvidersTest)

} // namespace

#include "ProvidersTest.moc"
