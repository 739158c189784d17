#include "core/process/UserEditor.h"

#include "core/process/ProcessSpec.h"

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

/// Those that the user has named come first.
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

} // namespace

Result<void> openInEditor(const QString &path, int line, const QString &projectRoot)
{
    QStringList names;
    for (const Editor &editor : editors()) {
        names.append(editor.program);
        QProcess process;
        process.setProgram(findHelper(editor.program, projectRoot));
        process.setArguments(editor.argumentsFor(path, line));
        process.setProcessEnvironment(childEnvironment());
        if (QFileInfo(process.program()).isExecutable() && process.startDetached())
            return {};
    }
    return fail(
        ErrorKind::NotFound,
        QCoreApplication::translate("UserEditor", "No editor was found. Put one of these on PATH: %1.")
            .arg(names.join(u", ")));
}

} // namespace systole
