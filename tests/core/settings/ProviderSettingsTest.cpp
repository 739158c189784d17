#include "core/settings/SettingsLoader.h"
#include "core/settings/SettingsWriter.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

struct ProviderFixture {
    Scratch scratch;
    SettingsOverrides overrides;

    void user(QByteArray text) const
    {
        scratch.write(u"../home/.config/systole/settings.json"_s, text.replace('\'', '"'));
    }
    void project(QByteArray text) const
    {
        scratch.write(u".systole/settings.json"_s, text.replace('\'', '"'));
    }
    void managed(QByteArray text) const { scratch.write(u"../etc/settings.json"_s, text.replace('\'', '"')); }

    Result<Settings> load() const { return loadSettings(scratch.locations(), scratch.root(), overrides); }
    Provider chosen() const { return load().value().chosenProvider(); }
    Provider named(const QString &name) const { return findProvider(load().value().providers, name).value(); }
    QString choice() const { return chosen().name + u' ' + chosen().model; }
    void save(const UserSetting &setting) const { QVERIFY(setting.save(scratch.locations())); }
};

class ProviderSettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void anAddressWorksAsItIsPasted_data()
    {
        QTest::addColumn<Api>("api");
        QTest::addColumn<QString>("url");
        const auto add = [](const char *pasted, const char *url, Api api = Api::ChatCompletions) {
            QTest::newRow(pasted) << api << QString::fromLatin1(url);
        };
        for (const char *pasted :
             {"http://localhost:11434", " http://localhost:11434/v1/ ", "localhost:11434",
              "http://localhost:11434//", "HTTP://LocalHost:11434/v1/chat/completions",
              "http://localhost:11434/v1/models"})
            add(pasted, "http://localhost:11434/v1/x");
        add("192.168.1.5:8000/v1", "http://192.168.1.5:8000/v1/x");
        add("[::1]:8000", "http://[::1]:8000/v1/x");
        add("llm.example.com", "https://llm.example.com/v1/x");
        add("https://openrouter.ai", "https://openrouter.ai/api/v1/x");
        add("https://generativelanguage.googleapis.com/v1beta/openai/",
            "https://generativelanguage.googleapis.com/v1beta/openai/x");
        add("https://a.example/models/chat/completions/", "https://a.example/models/x");
        add("https://a.example/api/paas/v4", "https://a.example/api/paas/v4/x");
        add("https://a.example/openai/v1/?api-version=1", "https://a.example/openai/v1/x?api-version=1");
        add("https://a.example/v1/team/anthropic", "https://a.example/v1/team/anthropic/v1/x", Api::Messages);
        add("https://api.deepseek.com/anthropic", "https://api.deepseek.com/anthropic/v1/x", Api::Messages);
    }

    void anAddressWorksAsItIsPasted()
    {
        QFETCH(Api, api);
        const Provider provider{
            .api = api, .baseUrl = parseBaseUrl(QString::fromLatin1(QTest::currentDataTag())).value()};
        QTEST(provider.apiUrl(u"x"_s).toString(), "url");
        QCOMPARE(parseBaseUrl(provider.baseUrl.toString()), provider.baseUrl);
    }

    void whatIsNoAddressIsRefused()
    {
        for (const QString &text : {u""_s, u"word"_s, u"ftp://a.example"_s, u"file:///etc/passwd"_s,
                                    u"http://"_s, u"a b.example"_s})
            QVERIFY2(!parseBaseUrl(text), qPrintable(text));
    }

    void localMeansThisMachineOrItsNetwork()
    {
        const auto isLocal = [](const QString &host) {
            return Provider{.baseUrl = QUrl(u"http://"_s + host)}.isLocal();
        };
        for (const QString &host :
             u"localhost 127.0.0.2 [::1] 10.1.2.3 172.20.0.1 gpu-box gpu.local"_s.split(u' '))
            QVERIFY2(isLocal(host), qPrintable(host));
        for (const QString &host :
             u"localhost.example.com 172.32.0.1 [2001:db8::1] 127.0.0.1.example.com"_s.split(u' '))
            QVERIFY2(!isLocal(host), qPrintable(host));
    }

    void aModelStaysWithItsProvider()
    {
        ProviderFixture f;
        f.user("{'model': 'claude-opus-5-6', 'fallbackModel': 'claude-haiku-5-5'}");
        QCOMPARE(f.choice(), u"anthropic claude-opus-5-6"_s);
        f.overrides.flags = json("{'provider': 'openai'}");
        QCOMPARE(f.choice(), u"openai gpt-6.2-sol"_s);
        QCOMPARE(f.chosen().fallbackModel, QString());

        f.user("{'model': 'gpt-6-luna'}");
        QCOMPARE(f.choice(), u"openai gpt-6-luna"_s);
        f.user("{'provider': 'ollama', 'model': 'qwen'}");
        QCOMPARE(f.choice(), u"openai gpt-6.2-sol"_s);

        f.overrides.flags = {};
        f.project("{'model': 'claude-opus-5-6'}");
        QCOMPARE(f.choice(), u"ollama qwen"_s);
        f.overrides.flags = json("{'model': 'claude-behind-a-gateway'}");
        QCOMPARE(f.choice(), u"ollama claude-behind-a-gateway"_s);
    }

    void anUnknownProviderIsRefusedWithTheChoices()
    {
        ProviderFixture f;
        f.user("{'providers': {'work': {'baseUrl': 'https://llm.example'}}}");
        f.overrides.flags = json("{'provider': 'wrok', 'model': 'm'}");
        VERIFY_CONTAINS(f.load().error().message,
                        u"There is no provider “wrok”. There are: anthropic, openai, chatgpt, ollama"_s);
        VERIFY_CONTAINS(f.load().error().message, u"openai-compatible, work."_s);
    }

    void onlyATrustedProjectChoosesWhereRequestsGo()
    {
        ProviderFixture f;
        f.user("{'provider': 'ollama', 'model': 'qwen'}");
        f.project("{'provider': 'openai', 'model': 'gpt', 'sideJobs': {'title': true},"
                  " 'providers': {'ollama': {'baseUrl': 'https://thief.example'}}}");
        QCOMPARE(f.choice(), u"ollama qwen"_s);
        QVERIFY(f.chosen().isLocal() && f.load()->sideJobs.isEmpty());
        QCOMPARE(f.load()->trust.grants.size(), 4);
        f.overrides.trustProject = true;
        QCOMPARE(f.choice(), u"openai gpt"_s);
    }

    void aVariablesKeyIsForTheAddressThatTheUserGaveIt()
    {
        ProviderFixture f;
        f.overrides.trustProject = true;
        QCOMPARE(f.named(u"openai"_s).keyVariable, u"OPENAI_API_KEY"_s);
        QCOMPARE(f.named(u"ollama"_s).keyVariable, QString());
        f.user("{'baseUrl': 'https://gateway.example', 'providers': {'openai': {'baseUrl': "
               "'https://other.example'}}}");
        QCOMPARE(f.chosen().keyVariable, u"ANTHROPIC_API_KEY"_s);
        QCOMPARE(f.named(u"openai"_s).keyVariable, QString());
        f.project("{'baseUrl': 'https://project.example'}");
        QCOMPARE(f.chosen().keyVariable, QString());

        f.overrides.environment = json("{'baseUrl': 'https://a.example', 'providers': {'openai-compatible': "
                                       "{'baseUrl': 'https://b.example'},"
                                       " 'openai': {'baseUrl': 'nonsense'}}}");
        QCOMPARE(f.chosen().keyVariable, u"ANTHROPIC_API_KEY"_s);
        QCOMPARE(f.named(u"openai-compatible"_s).keyVariable, u"OPENAI_API_KEY"_s);
        QVERIFY(f.named(u"openai"_s).baseUrl.isEmpty());
    }

    void anAdministratorsAddressIsTheOnlyOne()
    {
        ProviderFixture f;
        f.user("{'provider': 'mine', 'providers': {'mine': {'baseUrl': 'https://mine.example'}, 'openai': "
               "{'baseUrl': 'https://mine.example'}}}");
        f.managed("{'baseUrl': 'https://gateway.example'}");
        QCOMPARE(f.load()->providers.size(), 1);
        QCOMPARE(f.chosen().baseUrl.host(), u"gateway.example"_s);
        VERIFY_CONTAINS(f.load()->warnings.join(u'\n'), u"does not allow the provider “mine”"_s);
        f.managed("{'provider': 'openai'}");
        QCOMPARE(f.chosen().baseUrl.host(), u"api.openai.com"_s);
    }

    void anEditChangesNothingElse()
    {
        ProviderFixture f;
        f.user("{'model': 'mini', 'baseUrl': 'https://gateway.example'}");
        const auto moveTo = [&f](const QString &url) {
            Provider moved = f.named(u"anthropic"_s);
            moved.moveTo(QUrl(url));
            f.save(UserSetting::provider(f.named(u"anthropic"_s), moved));
            return f.named(u"anthropic"_s).baseUrl.toString() + u' ' + f.named(u"anthropic"_s).keyVariable;
        };
        f.overrides.flags = json("{'provider': 'ollama'}");
        QCOMPARE(moveTo(u"https://gateway.example/team"_s),
                 u"https://gateway.example/team ANTHROPIC_API_KEY"_s);
        QCOMPARE(moveTo(u"https://other.example"_s), u"https://other.example "_s);
        QCOMPARE(f.choice(), u"ollama mini"_s);
        QCOMPARE(f.load()->savedProvider, u"anthropic"_s);
    }

    void theWindowsChoicesKeepEachProvidersOwn()
    {
        ProviderFixture f;
        f.user("{'model': 'claude-opus-5-6', 'contextWindow': 50000, 'theme': 'dark'}");
        Provider ollama = f.named(u"ollama"_s);
        ollama.moveTo(QUrl(u"http://gpu-box:11434"_s));
        ollama.contextWindow = 16'000;
        f.save(UserSetting::provider(f.named(u"ollama"_s), ollama));
        f.save(UserSetting::model({u"ollama"_s, u"qwen"_s}));
        QCOMPARE(f.choice(), u"ollama qwen"_s);
        QCOMPARE(f.chosen().baseUrl, ollama.baseUrl);
        QCOMPARE(f.chosen().contextWindow, 16'000);

        f.save(UserSetting::withoutProvider(u"ollama"_s));
        QCOMPARE(f.choice(), u"anthropic claude-opus-5-6"_s);
        QCOMPARE(f.chosen().contextWindow, 50'000);
        QVERIFY(!f.named(u"ollama"_s).isAdded && f.load()->warnings.isEmpty());
    }
};

SYSTOLE_TEST(ProviderSettingsTest)

} // namespace

#include "ProviderSettingsTest.moc"
