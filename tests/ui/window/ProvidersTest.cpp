#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"
#include "tests/ui/WindowBench.h"
#include "ui/composer/ModelMenu.h"
#include "ui/theme/MessageDialog.h"

#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

/// A compatible server with two models.
struct OtherServer : SseServer {
    OtherServer()
    {
        setPage("/v1/models", "{'data': [{'id': 'qwen', 'max_model_len': 32000}, {'id': '<b>llama</b>'}]}");
    }
    void answer(const QString &text) { add({sseOf(Api::ChatCompletions, {{Text{text}}})}); }
};

/// As a window manager would, once what lay above it has closed.
void activate(WindowBench &bench, QWidget *window)
{
    QCoreApplication::processEvents();
    window->activateWindow();
    bench.waitForKeyboard(window);
}

void fill(WindowBench &bench, const QString &field, const QString &text)
{
    auto *edit = bench.find<QLineEdit>(field);
    edit->setFocus();
    edit->selectAll();
    QTest::keyClicks(edit, text);
}

void pickFromMenu(WindowBench &bench, const QString &button, const QString &entry)
{
    bench.click(button);
    auto *menu = bench.find<QMenu>();
    const QList<QAction *> actions = menu->actions();
    menu->setActiveAction(*std::ranges::find(actions, entry, &QAction::text));
    QTest::keyClick(menu, Qt::Key_Return);
}

void pickModel(WindowBench &bench, const QString &picker, const QString &typed, const QString &expected)
{
    bench.click(picker);
    auto *filter = bench.find<QLineEdit>(u"modelFilter"_s);
    auto *list = bench.find<QListWidget>(u"models"_s);
    QTest::keyClicks(filter, typed);
    waitUntil([&] { return list->currentItem() && list->currentItem()->text() == expected; });
    QTest::keyClick(filter, Qt::Key_Return);
    activate(bench, bench.find<QWidget>(picker)->window());
}

void openProviders(WindowBench &bench)
{
    bench.choose(u"Providers and Keys…"_s);
    bench.waitForKeyboard(bench.find<QWidget>(u"providerList"_s)->window());
}

void closeSettings(WindowBench &bench)
{
    bench.click(u"dismiss"_s);
    QVERIFY(waitFor(bench.backend.readSettings({})));
    bench.focusPrompt();
}

void addProvider(WindowBench &bench, const QString &name, const SseServer &server)
{
    pickFromMenu(bench, u"addProvider"_s, u"Another server…"_s);
    auto *dialog = bench.find<MessageDialog>();
    bench.waitForKeyboard(dialog);
    bench.send(name);
    activate(bench, bench.find<QWidget>(u"providerList"_s)->window());
    fill(bench, u"address"_s, server.url().toString() + u"/v1/"_s);
}

class ProvidersTest : public QObject
{
    Q_OBJECT

private slots:
    void theFirstRunCanBeLocalWithoutAKey()
    {
        WindowBench bench{QString()};
        OtherServer local;
        bench.click(u"otherCard"_s);
        QCOMPARE(bench.find<QLineEdit>(u"address"_s)->text(), u"http://localhost:11434"_s);
        fill(bench, u"address"_s, local.url().authority());
        bench.click(u"testConnection"_s);
        VERIFY_CONTAINS(bench.find<QLabel>(u"connectionOutcome"_s)->text(), u"listed 2 model"_s);
        QCOMPARE(bench.find<QAbstractButton>(u"modelPicker"_s)->text(), u"qwen"_s);
        bench.click(u"openFolder"_s);
        bench.focusPrompt();

        local.answer(u"Hello."_s);
        bench.send(u"Hi"_s);
        bench.waitForChat(u"Hello."_s);
        VERIFY_CONTAINS(bench.find<QWidget>(u"gauge"_s)->accessibleName(),
                        u"/ 32k | Cache hit 75% | Cost unknown"_s);
        QVERIFY(bench.server.requests().isEmpty() && local.sideRequests().isEmpty());

        bench.restart();
        QCOMPARE(bench.find<QAbstractButton>(u"modelPicker"_s)->text(), u"Ollama · qwen"_s);
    }

    void aProviderIsAddedAndTheConversationMovesThere()
    {
        WindowBench bench;
        OtherServer work;
        bench.converse(u"Remember quince"_s, u"Noted."_s);
        openProviders(bench);
        addProvider(bench, u"At work"_s, work);
        fill(bench, u"apiKey"_s, u" sk-for-work "_s);
        closeSettings(bench);

        bench.waitForChat(u"for this run only"_s);
        bench.send(u"/model"_s);
        bench.waitForChat(u"At work"_s);
        pickModel(bench, u"modelPicker"_s, u"work llam"_s, u"<b>llama</b>"_s);
        bench.click(u"modelPicker"_s);
        bench.click(u"highEffort"_s);
        bench.find<ModelMenu>()->close();
        bench.focusPrompt();
        work.answer(u"Quince."_s);
        bench.send(u"What was it?"_s);
        bench.waitForChat(u"Quince."_s);

        const SseServer::Request sent = work.requests().last();
        QCOMPARE(historyOf(sent.body).join(u" | "),
                 u"user:Remember quince | model:Noted. | user:What was it?"_s);
        QCOMPARE(sent.body[u"reasoning_effort"].toString(), u"high"_s);
        QVERIFY(sent.head.contains("Bearer sk-for-work\r\n") && !sent.head.contains("sk-scripted"));
        QCOMPARE(bench.find<QAbstractButton>(u"modelPicker"_s)->text(), u"At work · <b>llama</b> · High"_s);
        QVERIFY(!bench.scratch.read(u"../home/.config/systole/settings.json"_s).contains("sk-for"));

        bench.waitUntilIdle();
        bench.send(u"/model anthropic opus"_s);
        bench.converse(u"And now?"_s, u"Still quince."_s);
        QCOMPARE(bench.server.requests().last().body[u"model"].toString(), u"claude-opus-5-6"_s);
    }

    void aKeyDoesNotFollowToAnotherAddress()
    {
        WindowBench bench;
        const OtherServer first;
        const OtherServer second;
        openProviders(bench);
        addProvider(bench, u"mine"_s, first);
        fill(bench, u"apiKey"_s, u"sk-for-the-first"_s);
        bench.click(u"testConnection"_s);
        bench.find<QLabel>(u"connectionOutcome"_s);
        QVERIFY(first.visits().last().head.contains("sk-for-the-first"));

        fill(bench, u"address"_s, second.url().toString());
        bench.click(u"testConnection"_s);
        bench.find<QLabel>(u"connectionOutcome"_s);
        QVERIFY(!second.visits().last().head.contains("sk-"));
    }

    void aPublicListDoesNotPassAWrongKey()
    {
        WindowBench bench;
        SseServer llama;
        llama.setPage("/v1/models", "{'data': [{'id': 'a.gguf', 'owned_by': 'llamacpp'}]}");
        llama.setPage("/props", "{'error': {'message': 'Invalid API Key'}}", 401);
        openProviders(bench);
        addProvider(bench, u"mine"_s, llama);
        bench.press(Qt::Key_Return);
        VERIFY_CONTAINS(bench.find<QLabel>(u"connectionOutcome"_s)->text(), u"The API key was refused"_s);
    }

    void aProvidersSettingsAreSavedAndRemoved()
    {
        WindowBench bench;
        const OtherServer server;
        const auto saved = [&bench] { return waitFor(bench.backend.readSettings({})).value(); };
        openProviders(bench);
        addProvider(bench, u"mine"_s, server);
        pickModel(bench, u"providerModel"_s, {}, u"qwen"_s);
        pickModel(bench, u"smallModel"_s, u"tiny"_s, u"Use “tiny”"_s);
        bench.click(u"responsesApi"_s);
        bench.click(u"makeDefault"_s);
        fill(bench, u"contextWindow"_s, u"24000"_s);
        bench.click(u"generalPage"_s);
        waitUntil(
            [&bench] { return bench.find<QAbstractButton>(u"defaultModel"_s)->text() == u"mine · qwen"; });
        const Provider mine = saved().chosenProvider();
        QCOMPARE(QStringList({mine.name, mine.model, mine.smallModel}).join(u' '), u"mine qwen tiny"_s);
        QCOMPARE(mine.api, Api::Responses);
        QCOMPARE(mine.contextWindow, 24'000);

        pickModel(bench, u"defaultModel"_s, u"opus"_s, u"Opus 5.6"_s);
        bench.click(u"providersPage"_s);
        waitUntil([&bench] { return bench.find<QWidget>(u"removeProvider"_s)->isEnabled(); });
        bench.click(u"removeProvider"_s);
        auto *question = bench.find<MessageDialog>();
        question->arm();
        QTest::mouseClick(bench.find<QAbstractButton>(u"confirm"_s, question), Qt::LeftButton);
        QVERIFY(!findProvider(saved().providers, u"mine"_s));
        QCOMPARE(saved().chosenProvider().model, u"claude-opus-5-6"_s);
    }

    void clearingKeepsTheProvider()
    {
        WindowBench bench;
        OtherServer local;
        QVERIFY(waitFor(bench.backend.saveSetting(
            UserSetting::provider({}, {.name = u"vllm"_s, .baseUrl = local.url()}))));
        bench.send(u"/model vllm qwen"_s);
        bench.waitForChat(u"The model is now qwen"_s);
        bench.send(u"/clear"_s);
        waitUntil([&bench] { return bench.chatText().isEmpty(); });
        bench.focusPrompt();
        local.answer(u"Hello."_s);
        bench.send(u"Hi"_s);
        bench.waitForChat(u"Hello."_s);
        QVERIFY(bench.server.requests().isEmpty());
    }

    void aProviderWithoutAKeyIsSentNothing()
    {
        WindowBench bench;
        bench.send(u"/model deepseek"_s);
        bench.send(u"Secret"_s);
        bench.waitForChat(u"There is no API key for this provider"_s);
        waitUntil([&bench] { return bench.promptText() == u"Secret"; });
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
        WindowBench bench;
        openProviders(bench);
        pickFromMenu(bench, u"addProvider"_s, u"Another server…"_s);
        bench.waitForKeyboard(bench.find<MessageDialog>());
        bench.press(Qt::Key_Return);
        QVERIFY(bench.visible<MessageDialog>());
        QVERIFY(!bench.find<QWidget>(u"confirm"_s)->isEnabled());
    }
};

SYSTOLE_TEST(ProvidersTest)

} // namespace

#include "ProvidersTest.moc"
