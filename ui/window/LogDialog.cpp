#include "ui/window/LogDialog.h"

#include "core/base/Async.h"
#include "core/platform/Files.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString endOfLog(const QString &path)
{
    constexpr qint64 maxBytes = 2 << 20;
    constexpr qsizetype shownLines = 1000;
    const auto read = [](const QString &file) {
        return readRegularFile(file, maxBytes).value_or(QByteArray());
    };
    return decodeText(read(path + u".old"_s) + read(path)).trimmed().section(u'\n', -shownLines);
}

} // namespace

LogDialog::LogDialog(const QString &path, QWidget *parent)
    : FramedDialog(parent)
{
    const Frame frame = makeFrame(tr("Log"), {u"list"_s, &Theme::muted, 16}, withHomeAsTilde(path));
    auto *text = makeOutputView(u"log"_s);
    text->setAccessibleName(tr("Log"));
    frame.body->addWidget(new TextLabel(tr("It holds no keys, prompts or file contents.")));
    frame.body->addWidget(boxed(text, {8, 4, 1, 4}), 1);

    Button *copy = makeButton(tr("Copy"), u"copy"_s);
    connect(copy, &Button::clicked, text,
            [text] { QGuiApplication::clipboard()->setText(text->toPlainText()); });
    frame.footer->addWidget(copy);
    frame.footer->addStretch();
    addCloseButton(frame, tr("Close"));
    resize(720, 520);
    whenFinished(QtConcurrent::run(endOfLog, path), text, [text](const QString &log) {
        text->setPlainText(log);
        text->moveCursor(QTextCursor::End);
    });
}

} // namespace systole
