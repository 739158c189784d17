#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

#include <QFile>
#include <QProcess>
#include <QTranslator>
#include <QXmlStreamReader>

using namespace systole::testing;

namespace {

struct Entry {
    QString context;
    QString source;
    QStringList forms;
    bool isUnfinished = false;
};

QList<Entry> entriesIn(const QString &path)
{
    QFile file(path);
    QList<Entry> entries;
    QString context;
    for (QXmlStreamReader reader(file.open(QIODevice::ReadOnly) ? &file : nullptr); !reader.atEnd();) {
        const QXmlStreamReader::TokenType token = reader.readNext();
        if (token == QXmlStreamReader::Characters && !reader.isWhitespace() && !entries.isEmpty())
            entries.last().forms.append(reader.text().toString());
        else if (token != QXmlStreamReader::StartElement)
            continue;
        else if (reader.name() == u"name")
            context = reader.readElementText();
        else if (reader.name() == u"source")
            entries.append({context, reader.readElementText()});
        else if (reader.name() == u"translation")
            entries.last().isUnfinished = reader.attributes().hasAttribute(u"type"_s);
    }
    return entries;
}

QStringList placeholdersIn(const QString &text)
{
    static const QRegularExpression placeholder(uR"(%\d|&(?=[A-Za-z]))"_s);
    QStringList found;
    for (const QRegularExpressionMatch &match : placeholder.globalMatch(text))
        found.append(match.captured());
    found.sort();
    return found;
}

class TranslationTest : public QObject
{
    Q_OBJECT

private slots:
    void noStringInTheSourcesIsUnfinished()
    {
        const Scratch scratch;
        const QString folder = QStringLiteral(SYSTOLE_SOURCE_DIR "/translations/");
        const QStringList names{u"systole_en.ts"_s, u"systole_zh_CN.ts"_s};
        for (const QString &name : names)
            QVERIFY(QFile::copy(folder + name, scratch.path(name)));
        QCOMPARE(QProcess::execute(folder + u"update"_s, {scratch.root()}), 0);

        QStringList faulty;
        for (const QString &name : names) {
            const QList<Entry> entries = entriesIn(scratch.path(name));
            QVERIFY(!entries.isEmpty());
            for (const Entry &entry : entries) {
                const auto fits = [&entry](const QString &form) {
                    return placeholdersIn(form) == placeholdersIn(entry.source);
                };
                if (entry.isUnfinished || entry.forms.isEmpty() || !std::ranges::all_of(entry.forms, fits))
                    faulty.append(u"%1, %2: %3"_s.arg(name, entry.context, entry.source));
            }
        }
        QVERIFY2(faulty.isEmpty(), qPrintable(faulty.join(u'\n')));
    }

    void chineseIsBuiltIn()
    {
        QTranslator chinese;
        QVERIFY(chinese.load(u":/translations/systole_zh_CN.qm"_s));
        QCOMPARE(chinese.translate("systole::ReviewDialog", "Review changes"), u"审阅更改"_s);
    }
};

SYSTOLE_TEST(TranslationTest)

} // namespace

#include "TranslationTest.moc"
