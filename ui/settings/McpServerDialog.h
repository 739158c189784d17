#pragma once

#include "core/settings/SettingsWriter.h"
#include "ui/widgets/FramedDialog.h"
#include "ui/widgets/Widgets.h"

class QLineEdit;
class QPlainTextEdit;

namespace systole {

/// Asks for the details of an MCP server to add to the user's settings.
class McpServerDialog : public FramedDialog
{
    Q_OBJECT

public:
    McpServerDialog(const QStringList &takenNames, QWidget *parent);

signals:
    void entered(const QString &name, const systole::UserSetting &setting);

private:
    void submit();

    QStringList m_takenNames;
    QLineEdit *m_name;
    QLineEdit *m_target;
    QPlainTextEdit *m_values;
    TextLabel *m_problem;
};

} // namespace systole
