#include "core/protocol/Elicitation.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class FieldCheck
{
    Q_DECLARE_TR_FUNCTIONS(FormField)

public:
    static QString format(const QString &format, const QString &text)
    {
        static const QRegularExpression email(uR"(\A[^\s@]+@[^\s@]+\z)"_s);
        if (format == u"email" && !text.contains(email))
            return tr("Enter an email address.");
        if (format == u"uri" && QUrl(text, QUrl::StrictMode).scheme().isEmpty())
            return tr("Enter a whole address, such as https://example.com.");
        if (format == u"date" && !QDate::fromString(text, u"yyyy-MM-dd").isValid())
            return tr("Enter a date, such as 2027-01-31.");
        if (format == u"date-time"
            && (!text.contains(u'T') || !QDateTime::fromString(text, Qt::ISODate).isValid()))
            return tr("Enter a date and a time, such as 2027-01-31T09:00:00Z.");
        return {};
    }

    static QString bounds(const FormField &field, double size)
    {
        const bool isLow = size < field.minimum.value_or(size);
        if (!isLow && size <= field.maximum.value_or(size))
            return {};
        const QString bound = QString::number(isLow ? *field.minimum : *field.maximum, 'g', 15);
        if (field.type == FormField::Type::Text)
            return (isLow ? tr("Enter at least %1 characters.") : tr("Enter at most %1 characters."))
                .arg(bound);
        if (field.type == FormField::Type::Choices)
            return (isLow ? tr("Choose at least %1.") : tr("Choose at most %1.")).arg(bound);
        return (isLow ? tr("The least is %1.") : tr("The most is %1.")).arg(bound);
    }

    static QString number(const FormField &field, const QString &text)
    {
        bool isNumber = false;
        const bool isWhole = field.type == FormField::Type::Integer;
        const double number = isWhole ? double(text.toLongLong(&isNumber)) : text.toDouble(&isNumber);
        if (!isNumber || !qIsFinite(number))
            return isWhole ? tr("Enter a whole number.") : tr("Enter a number.");
        return bounds(field, number);
    }
};

} // namespace

QString FormField::problemWith(const QStringList &value) const
{
    if (value.isEmpty())
        return isRequired ? FieldCheck::tr("This is required.") : QString();
    const auto isOffered = [this](const QString &each) {
        return type == Type::Boolean ? each == u"true" || each == u"false"
                                     : std::ranges::count(options, each, &Option::value) > 0;
    };
    if (type == Type::Number || type == Type::Integer)
        return FieldCheck::number(*this, value.first());
    if (type == Type::Text) {
        const QString problem = FieldCheck::format(format, value.first());
        return problem.isEmpty() ? FieldCheck::bounds(*this, double(value.first().toUcs4().size())) : problem;
    }
    if (!std::ranges::all_of(value, isOffered))
        return FieldCheck::tr("Choose among what is offered.");
    return FieldCheck::bounds(*this, double(value.size()));
}

bool ElicitationRequest::accepts(const QList<QStringList> &values) const
{
    return std::ranges::equal(fields, values, [](const FormField &field, const QStringList &value) {
        return field.problemWith(value).isEmpty();
    });
}

} // namespace systole
