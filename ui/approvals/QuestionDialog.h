#pragma once

#include "ui/review/DecisionDialog.h"

class QAbstractButton;

namespace systole {

/// Shows the model's questions, each with its options and a field for a free-text answer.
class QuestionDialog : public DecisionDialog
{
    Q_OBJECT

public:
    QuestionDialog(const QString &requestId, const QuestionRequest &request, const QString &sessionTitle,
                   QWidget *parent);

protected:
    Answer approval() const override;

private:
    struct Controls {
        QList<QAbstractButton *> options;
        QLineEdit *ownAnswer = nullptr;
    };

    QWidget *makeQuestion(const QuestionRequest::Question &question);

    QuestionRequest m_request;
    QList<Controls> m_controls;
};

} // namespace systole
