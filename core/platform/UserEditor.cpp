#include "core/platform/UserEditor.h"

#include "core/platform/ProcessSpec.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

enum class LineSyntax { Goto, Suffix, Option, Plus };

struct Editor {
    QString program;
    LineSyntax syntax;

    QStringList argumentsFor(const QString &path, int line) const
    {
        const QString number = QString::number(line);
        switch (syntax) {
        case LineSyntax::Goto:
            return {u"--goto"_s, path + u':' + number};
        case LineSyntax::Suffix:
            return {path + u':' + number};
        case LineSyntax::Option:
            return {u"--line"_s, number, path};
        case LineSyntax::Plus:
            break;
        }
        return {u'+' + number, path};
    }
};

/// Returns the known editors, starting with any that VISUAL or EDITOR names.
QList<Editor> editors()
{
    using enum LineSyntax;
    QList<Editor> known{{u"code"_s, Goto},
                        {u"codium"_s, Goto},
                        {u"cursor"_s, Goto},
                        {u"zed"_s, Suffix},
                        {u"subl"_s, Suffix},
                        {u"clion"_s, Option},
                        {u"idea"_s, Option},
                        {u"pycharm"_s, Option},
                        {u"kate"_s, Option},
                        {u"gvim"_s, Plus},
                        {u"geany"_s, Plus},
                        {u"gedit"_s, Plus},
                        {u"gnome-text-editor"_s, Plus}};
    for (const char *variable : {"EDITOR", "VISUAL"}) {
        const QString named =
            QFileInfo(QProcess::splitCommand(qEnvironmentVariable(variable)).value(0)).fileName();
        if (const auto found = std::ranges::find(known, named, &Editor::program); found != known.end())
            known.move(found - known.begin(), 0);
    }
    return known;
}

bool start(const QString &program, const QStringList &arguments, const QString &projectRoot)
{
    QProcess process;
    process.setProgram(program.startsWith(u'/') ? program : findHelper(program, projectRoot));
    process.setArguments(arguments);
    process.setProcessEnvironment(withoutApiKeys(QProcessEnvironment::systemEnvironment()));
    return QFileInfo(process.program()).isExecutable() && process.startDetached();
}

/// The command is split before {file} is replaced, so that the file's name stays within one argument.
Result<void> startCommand(const QString &command, const QString &path, int line, const QString &projectRoot)
{
    QStringList words = QProcess::splitCommand(command);
    if (!command.contains(u"{file}"))
        words.append(u"{file}"_s);
    const QString program = words.takeFirst();
    words.replaceInStrings(u"{line}", QString::number(line)).replaceInStrings(u"{file}", path);
    if (start(program, words, projectRoot))
        return {};
    return fail(ErrorKind::NotFound,
                QCoreApplication::translate("UserEditor",
                                            "The editor %1 could not be started. Change it in Settings.")
                    .arg(program));
}

} // namespace

Result<void> openInEditor(const QString &command, const QString &path, int line, const QString &projectRoot)
{
    if (!command.trimmed().isEmpty())
        return startCommand(command, path, line, projectRoot);
    for (const Editor &editor : editors()) {
        if (start(editor.program, editor.argumentsFor(path, line), projectRoot))
            return {};
    }
    return fail(ErrorKind::NotFound,
                QCoreApplication::translate("UserEditor", "No editor was found. Name yours in Settings."));
}

} // namespace systole
