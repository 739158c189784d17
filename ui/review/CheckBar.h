#pragma once

#include "core/protocol/Request.h"
#include "ui/widgets/Widgets.h"

#include <QPointer>

class QLineEdit;

namespace systole {

class Button;
class ReviewLink;
class ReviewModel;
class SessionConnection;

/// Runs the project's check command on exactly the selected hunks of a review, and shows the result.
class CheckBar : public Surface
{
    Q_OBJECT

public:
    /// `selection` returns the answer that Apply would send, or nullopt if there is none yet. `sendText` is
    /// the text of the button that sends a failure to the model.
    CheckBar(ReviewLink &link, const ReviewModel &model, std::function<std::optional<Answer>()> selection,
             const QString &sendText, QWidget *parent = nullptr);
    /// Stops a check that still runs.
    ~CheckBar() override;

    /// Runs or stops the check. If there is no command yet, asks for one.
    void toggle();
    void editCommand();
    void toggleOutput();
    void sendFailure();
    /// Names, beside each result, the draft's ignored files that the check does not see.
    void setMissingFiles(const QString &names) { m_missingFiles = names; }

signals:
    /// Emitted when the user is done with the command's text box.
    void left();
    /// Emitted after a failure has been sent to the model as a prompt.
    void failureSent();
    void refused(const QString &lead, const QString &detail);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void run();
    void offer(const QStringList &commands);
    void showOutput(const QString &text);
    bool isStale() const;
    void refresh();
    void showStatus(const CheckResult *result, bool stale);

    ReviewLink &m_link;
    QPointer<SessionConnection> m_session;
    const ReviewModel &m_model;
    std::function<std::optional<Answer>()> m_selection;
    request::RunCheck m_checked;
    bool m_isRunning = false;
    bool m_wasSent = false;
    std::optional<Result<CheckResult>> m_result;
    SpanLabel *m_title;
    QLineEdit *m_command;
    SpanLabel *m_status;
    Button *m_other; ///< Offers the model's command, if the user last ran another.
    QString m_otherCommand;
    QString m_missingFiles;
    Button *m_toggleOutput;
    Button *m_send;
    Button *m_run;
    QPlainTextEdit *m_output;
};

} // namespace systole
