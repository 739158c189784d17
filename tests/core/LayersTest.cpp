#include "tests/support/TestMain.h"

#include <QDirIterator>
#include <QLibraryInfo>

namespace {

const QString sources = QStringLiteral(SYSTOLE_SOURCE_DIR "/");

QString textOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Returns the includes that `isForbidden` matches in the files under `folder`.
QStringList forbiddenIn(const QString &folder, const std::function<bool(const QString &)> &isForbidden)
{
    static const QRegularExpression include(uR"(^#include [<"]([^>"]+))"_s,
                                            QRegularExpression::MultilineOption);
    QStringList found;
    for (QDirIterator files(sources + folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        for (const QRegularExpressionMatch &match : include.globalMatch(textOf(files.next()))) {
            if (isForbidden(match.captured(1)))
                found.append(files.fileName() + u": "_s + match.captured(1));
        }
    }
    return found;
}

/// Returns core's folders in layer order: a folder may include only from the folders before it.
QStringList coreLayers()
{
    static const QRegularExpression listed(uR"(set\(layers ([^)]+)\))"_s);
    return listed.match(textOf(sources + u"core/CMakeLists.txt"_s)).captured(1).simplified().split(u' ');
}

/// Returns the names of the files under the folders whose text matches `pattern`.
QStringList filesMatching(const QStringList &folders, const QString &pattern)
{
    const QRegularExpression expression(pattern);
    QStringList found;
    for (const QString &folder : folders) {
        for (QDirIterator files(sources + folder, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            if (textOf(files.next()).contains(expression))
                found.append(files.fileName());
        }
    }
    found.sort();
    return found;
}

class LayersTest : public QObject
{
    Q_OBJECT

private slots:
    void coreHasNoWidgets()
    {
        const QDir widgets(QLibraryInfo::path(QLibraryInfo::HeadersPath) + u"/QtWidgets"_s);
        const auto isWidget = [&widgets](const QString &name) {
            return name.startsWith(u"QtWidgets") || widgets.exists(name);
        };
        QVERIFY(!forbiddenIn(u"ui"_s, isWidget).isEmpty());
        QCOMPARE(forbiddenIn(u"core"_s, isWidget), QStringList());
    }

    void theWindowKnowsSessionsOnlyByTheProtocol()
    {
        const QStringList layers = coreLayers();
        const QStringList engine = layers.sliced(layers.indexOf(u"settings") + 1);
        const QStringList interfaces{u"core/session/Backend.h"_s, u"core/remote/Hosts.h"_s,
                                     u"core/remote/LinkStatus.h"_s, u"core/remote/SshQuestion.h"_s};
        const auto isEngine = [&](const QString &name) {
            return name.startsWith(u"core/") && engine.contains(name.section(u'/', 1, 1))
                && !interfaces.contains(name);
        };
        QVERIFY(!forbiddenIn(u"app"_s, isEngine).isEmpty());
        QCOMPARE(forbiddenIn(u"ui"_s, isEngine), QStringList());
    }

    void theProtocolHoldsOnlyPlainValues()
    {
        const QStringList allowed{u"base"_s, u"conversation"_s, u"changes"_s, u"protocol"_s};
        const auto isOther = [&allowed](const QString &name) {
            return name.startsWith(u"core/") && !allowed.contains(name.section(u'/', 1, 1));
        };
        QCOMPARE(forbiddenIn(u"core/protocol"_s, isOther), QStringList());
    }

    void onlyTheProjectWriterAppliesChanges()
    {
        // A check's overlay is thrown away, so nothing that is written there reaches the project.
        // DraftWorkspace only forwards the writer's call to the workspace that it wraps.
        QCOMPARE(filesMatching({u"core"_s, u"app"_s}, uR"((\.|->)apply\([^)])"_s),
                 (QStringList{u"DraftWorkspace.cpp"_s, u"ProjectWriter.cpp"_s, u"SelectionOverlay.cpp"_s}));
    }

    void eachFolderIncludesOnlyFromThoseBeforeIt()
    {
        const QStringList layers = coreLayers();
        QCOMPARE(layers.size(),
                 QDir(sources + u"core"_s).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size());
        for (qsizetype index = 0; index < layers.size(); ++index) {
            const auto isLater = [&](const QString &name) {
                return QFile::exists(sources + name)
                    && !layers.first(index + 1).contains(name.section(u'/', 1, 1));
            };
            QCOMPARE(forbiddenIn(u"core/"_s + layers[index], isLater), QStringList());
        }
        QCOMPARE(forbiddenIn(u"ui"_s, [](const QString &name) { return name.startsWith(u"app/"); }),
                 QStringList());
    }
};

SYSTOLE_TEST(LayersTest)

} // namespace

#include "LayersTest.moc"
