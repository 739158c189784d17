#pragma once

#include "ui/review/DecisionDialog.h"
#include "ui/theme/Painting.h"

class QBoxLayout;

namespace systole {

class Highlighter;

/// Asks whether a command may run, or whether something outside the project may be read.
class CommandDialog : public DecisionDialog
{
    Q_OBJECT

public:
    CommandDialog(const QString &requestId, const CommandRequest &request, const QString &sessionTitle,
                  Highlighter &highlighter, QWidget *parent);
    CommandDialog(const QString &requestId, const ReadRequest &request, const QString &sessionTitle,
                  QWidget *parent);

private:
    /// Builds all but the body, and returns the layout for that.
    QBoxLayout *build(const QString &title, const Icon &icon, const QString &sessionTitle,
                      const QString &approval);
    QWidget *makePartList(const QList<CommandRequest::Part> &parts);
};

} // namespace systole
